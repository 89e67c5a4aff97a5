"""How large a roll may be."""

from tablehand_grammar.reading import ReadError

MAX_LENGTH = 1_000
MAX_DICE = 10_000
MAX_SIDES = 1_000_000
MAX_DEPTH = 50
MAX_REPEATS = 50
MAX_DIGITS = 15

TOO_DEEP = f"Brackets can nest at most {MAX_DEPTH} deep. Flatten the roll."
TOO_MANY_ROLLS = f"One command can make at most {MAX_REPEATS} rolls. Use fewer repeats."
TOO_MANY_DICE = f"A roll can use at most {MAX_DICE:,} dice, re-rolls and explosions included. Roll fewer."
TOO_MANY_DIGITS = f"Numbers and results can have at most {MAX_DIGITS} digits. Use smaller ones."


def whole(digits: str) -> int:
    if len(digits) > MAX_DIGITS and len(digits.lstrip("-0")) > MAX_DIGITS:
        raise ReadError(TOO_MANY_DIGITS)
    return int(digits)
