"""Finds the rolls in a chat message, and tells them from talk."""

import re
from typing import NamedTuple

from tablehand.text import clean
from tablehand_grammar.reading import ReadError, fold
from tablehand_grammar.roll import parse_roll, read_roll
from tablehand_grammar.roll_inline import INLINE_ROLL, read_post
from tablehand_grammar.roll_mistakes import LOOKS_PRIVATE, asks_for_privacy, refuse_if_private
from tablehand_grammar.roll_tree import FUNCTIONS, has_dice

_DIE = re.compile(r"(?<![^\W0-9x])d(?:[0-9]|%|f\b|[(@])", re.IGNORECASE)
_WORD = re.compile(rf"(?<![\w@])(?!(?:{'|'.join(FUNCTIONS)})\s*\(|x\b)[^\W0-9]+", re.IGNORECASE)
_COMMAND = re.compile(r"^[/!]?r(?:oll)?(?:\s+expression:|:|\s)\s*", re.IGNORECASE)
_CODE_OR_QUOTE = re.compile(r"```.*?```|`[^`]*`|^>>> .*|^> [^\n]*", re.DOTALL | re.MULTILINE)
_SPOILER = re.compile(r"\|\|(.+?)\|\|", re.DOTALL)


class Candidate(NamedTuple):
    """Text that may be a roll. Nothing here depends on anything but that text, so it is all safe to say in public."""

    text: str
    macro: str | None = None
    """It is a roll only if its writer has a macro of this name."""
    problem: str | None = None
    """It was meant as a roll, and this is why it cannot be one."""


def addressed_text(content: str, bot: int) -> str | None:
    """The rest of a message that starts or ends by mentioning the bot."""
    rest, mentions = re.subn(rf"^<@!?{bot}>[,:]?|<@!?{bot}>$", "", content.strip())
    return rest if mentions else None


def whole_roll(text: str) -> list[Candidate]:
    """The roll that a message to the bot consists of, if any."""
    found = _candidate(_COMMAND.sub("", text.replace("||", "").strip().strip("`").strip()))
    return [_in_spoiler(found) if "||" in text else found] if found else []


def inline_rolls(content: str) -> list[Candidate]:
    """Rolls in code or a quotation are only being talked about. Other bots use [[…]] for cards and wiki pages."""
    text = _CODE_OR_QUOTE.sub(" ", content)
    spoilers = [range(*each.span()) for each in _SPOILER.finditer(text)]
    rolls = [
        _in_spoiler(found) if any(each.start() in spoiler for spoiler in spoilers) else found
        for each in INLINE_ROLL.finditer(fold(text))
        if (found := _candidate(text[each.start(1) : each.end(1)]))
    ]
    try:
        read_post(text)
    except ReadError as error:
        # Its second line quotes the words around the brackets.
        return [each._replace(problem=str(error).partition("\n")[0]) for each in rolls]
    return rolls


def _in_spoiler(candidate: Candidate) -> Candidate:
    return candidate._replace(problem=LOOKS_PRIVATE)


def _candidate(typed: str) -> Candidate | None:
    # People escape * so that Discord does not set their roll in italics.
    text = " ".join(clean(typed).replace("\\*", "*").split())
    try:
        lines, macro, doubt = read_roll(text)
        if doubt or macro:
            refuse_if_private(text)
    except ReadError as error:
        return Candidate(text, problem=str(error)) if _is_an_attempt(text) else _led_by_name(text, str(error))
    if macro:
        # Beside dice, a name is a mistake if it is not a macro's.
        return Candidate(text, None if _is_an_attempt(text) else macro, doubt)
    if any(has_dice(side) for line in lines for side in (line.left, line.right) if side):
        return Candidate(text, problem=doubt)
    return None


def _led_by_name(text: str, problem: str) -> Candidate | None:
    """As in `sword 2`, which deserves an answer if sword is a macro."""
    found = re.match(r"([^\W0-9_]\w*)\s*[-+*/0-9]", text)
    return Candidate(text, found[1], problem) if found else None


def _is_an_attempt(text: str) -> bool:
    """Whether dice come first, or after one word with nothing but notation behind them."""
    folded = fold(text)
    if not (die := _DIE.search(folded)):
        return False
    before = list(_WORD.finditer(folded, 0, die.start()))
    if not before or (len(before) <= 2 and asks_for_privacy(text)):
        return True
    try:
        return len(before) == 1 and not parse_roll(folded[before[0].end() :].lstrip(" :)"))[-1].bare_comment
    except ReadError:
        return False
