"""Says what is wrong with the text of a roll, and how to put it right."""

import re

from tablehand_grammar.reading import ReadError, fold, point_at
from tablehand_grammar.roll_modifiers import MODIFIER
from tablehand_grammar.roll_tree import FUNCTIONS

EXAMPLES = "Try 2d6+1, 4d6kh3 or 1d20+5 vs 15."
_DIE = r"d(?:[0-9]+|%|f\b|(?=[(@]))"
_HOW_TO_HIDE = "To hide a roll, use /roll and pick its option visibility:me, visibility:gm or visibility:blind."
LOOKS_PRIVATE = f"That looks like a private roll, so nothing was rolled. {_HOW_TO_HIDE}"
_PRIVATE = r"p|priv|private(?:ly)?|secret(?:ly)?|whisper|gm|gmroll"
# How other bots are asked for a hidden roll: a word in front, S touching the dice, or a flag behind.
_ASKS_FOR_PRIVACY = re.compile(
    rf"(?:^|;)\s*(?:(?:s|nr|ul)\s+)*[-/!]*(?:{_PRIVATE}|hid(?:e|den)|blind(?:roll)?|self(?:roll)?|[hw]|[bgps]r)"
    rf"(?:\s+roll)?(?::\s*|\s+)(?:[\w({{@]|[-+]d)|^[psh][0-9]*{_DIE}|\s(?:--?(?:h|hide|hidden|{_PRIVATE})|{_PRIVATE})\s*$"
    r"|\bvisibility\s*[:=]",
    re.IGNORECASE,
)

# What stands before and after the place where reading stopped, and what to say. {0}, {1}… are the groups of both.
_KNOWN = [
    (r"(?:^|[-+*/(;\s])([0-9]*)d\s+", r"([0-9]+)", "Write dice with no spaces, as in {0}d{1}."),
    (r"(?:^|[-+*/(;\s])([0-9]+)\s*", r"d\s+([0-9]+)", "Write dice with no spaces, as in {0}d{1}."),
    (r"^(adv|dis)(?:adv)?(?:antage)?\s*", r"", "{0} comes after the roll, as in 1d20+5 {0}."),
    (
        r"^(?!d[0-9%f])([^\W0-9]\w*):?\s*",
        rf":?\s*([0-9]*{_DIE}[^;#]{{0,60}}?)\s*(?:[;#]|$)",
        "If {0} is a comment, put it after the roll, as in {1} # {0}. To add to a macro, use {0} + {1}.",
    ),
    (r"([^\W0-9]\w*)", r"\(", f"{{0}} is not a function. Those are {', '.join(FUNCTIONS)}."),
    (r"\s", r"mod(?:ifier|ulo)?\s*([0-9]+)", "Use +{0} to add, %{0} for a remainder, or # before a comment."),
    (r"", rf",\s*[0-9]*{_DIE}", "Use ; between separate rolls, or brackets for a group, as in (d12, d10)kh1."),
    (
        r"(?:^|[^\w%])([0-9]+)\s+",
        rf"({_DIE})",
        "{0} {1} has two readings. Use {0}{1} for one roll, or {0}# {1} to repeat.",
    ),
    (
        r"\s",
        rf"([0-9]*{_DIE})",
        "{0} is not joined to the roll. Use + {0} to add it, ; {0} to roll it apart, or dl to drop.",
    ),
    (r"(k[hlm]?|[dp][hl])\s+", r"([0-9]+)", "Let the number touch its modifier, as in 4d6{0}{1}."),
    (r"", r"x\s*([0-9]+)", "x{0} has two readings. Use *{0} to multiply, or start with {0}# to repeat the roll."),
    (
        r"\s",
        r"([0-9]+)",
        "{0} is not joined to the roll. Use +{0} to add it, vs {0} to test it, or # {0} for a comment.",
    ),
    (
        r"\s",
        r"(?:under|below|over|above|beats?)\s+([0-9]+)\s*(?:;|$)",
        "To test the total, use <={0} or <{0}, or vs {0} for at least {0}. For a comment, put # first.",
    ),
    (r"\s", r"(?:dc|tn|ac)\s*([0-9]+)", "Use vs {0} to test the total, or put # before the comment."),
    (
        r"\s",
        r"(?:keep|drop)\b",
        "Keep dice with kh or kl, and drop them with dh or dl, as in 4d6dl1. For a comment, put # first.",
    ),
    (r"[^\s(]\s+", r"\(([^\W0-9][^()0-9]{0,40})\)", "Write a comment as # {0}, or a tag as [{0}]."),
    (r"\s", r"!=", "There is no != test. To explode on one face, let it touch the dice, as in 1d20!=5."),
    (r"\s", r"!", "! has two readings. Let it touch the dice to explode them, as in 2d6!, or use # for a comment."),
    (r"", rf"((?:{MODIFIER})+)(?!\w)", "{0} must come straight after dice, as in 6d10{0}. To test a total, use vs."),
    (r"[0-9]", r"[.,][0-9]", "Rolls take whole numbers with no separators. Write a fraction as a division, as in 3/2."),
]

# Compiled at its first use, since it is long and few rolls need it.
_NOTATION_IN_WORDS = (
    rf"(?i)(?<![^\W0-9]){_DIE}|(?<![^\W0-9])[-+*/]\s*[0-9(@]|[^\W0-9][-+*]\s*[0-9]|[<>=≤≥]\s*-?[0-9]|@(?!everyone|here)\w"
    r"|\b(?:adv|advantage|dis|disadv|disadvantage)\b"
    r"|\b(?:vs|versus|against|dc|tn|plus|minus|times|x|keep|drop|re-?roll|explode|min|max|best|worst)\.?\s*[0-9]"
    r"|^(?:under|below|over|above|beats?|ac)\s+[0-9]+\s*$|^(?:plus|minus|times)\s+(?:one|two|three|four|five|six|ten)\b"
    r"|\b(?:keep|drop)\s+(?:the\s+)?(?:high|low|best|worst)"
    r"|\b(?:k[hlm]?|[dp][hl]|r[or]|m[ia])[0-9]+\b|^[a-z]{1,3}[0-9]"
    r"|^(?:k[hlm]?|[dp][hl]|r[or]|explod(?:e|es|ing))$|^(?:k[hlm]?|[dp][hl]?|r[or]?|m[ia]|[etf])\s+[0-9]"
    # A modifier after a word, whether ours or another bot's.
    r"|\b(?:(?:[etfrk]|[dp][hl]|k[hlm]|tl|i[er]|i?rg|[ex]o|ds|c[sf]|adv|dis)[0-9]+|[bi]1)(?:[a-z]{1,3}[0-9]+)*\b"
    r"|\b(?:k[hl]|[dp]l|sort)$|\s(?:k[hlm]?|[dp][hl]|r[or]|tl|i[er]|[etf])\s+[0-9]+$|\s!(?:[!po]$|[0-9])"
    r"|^(?:[beirtx]|c[sf]?)$|^ie\s|[\^%]\s*[0-9]|[^\W0-9w]/[0-9]"
    r"|\b(?:mod|modulo|modifier|div|(?:divided?|multipl(?:y|ied))(?:\s+by)?|add|subtract)\s*[0-9]"
    r"|^(?:target|diff|difficulty|bonus|penalty|less)\s*[0-9]+$"
    # Signs and digits that only look like the ones on a keyboard.
    r"|^[^\w\s\"']\ufe0f?\s*[0-9]|^[²³¹\u2070-\u209f¼-¾]|^\d"
)


def _known_mistake(text: str, position: int) -> str | None:
    for before, after, advice in _KNOWN:
        ahead = re.match(after, text[position:], re.IGNORECASE)
        if ahead and (behind := re.search(f"{before}$", text[:position], re.IGNORECASE)):
            return advice.format(*behind.groups(), *ahead.groups())
    return None


def syntax_error(text: str, position: int) -> ReadError:
    if position >= len(text):
        unclosed = text.count("(") + text.count("{") > text.count(")") + text.count("}")
        problem = "A bracket is never closed." if unclosed else "The roll stops too soon."
        if re.search(r"[0-9]\s*%$", text):
            problem = "% gives a remainder, so leave it off a percentage, as in d% <= 45."
        return ReadError(f"{problem}\n{point_at(text, len(text))}\n{EXAMPLES}")
    advice = _known_mistake(text, position) or f"I cannot read the roll from the ▶ on. {EXAMPLES}"
    return ReadError(f"{advice}\n{point_at(text, position)}")


def notation_in_comment(text: str, start: int, end: int) -> str | None:
    """Words around a roll are a comment only when none of them could be meant as notation. This says which could."""
    words = text[start:end].rstrip()
    if re.fullmatch(_PRIVATE, words, re.IGNORECASE):
        return f"{_HOW_TO_HIDE} If {words} is only a comment, put it after a #."
    # A command that is pasted, or typed in chat, arrives with its options inside the roll.
    if re.search(r"\bvisibility\s*[:=]", words, re.IGNORECASE):
        return _HOW_TO_HIDE
    if re.search(r"\bby:", words, re.IGNORECASE):
        return "To roll as a character, use /roll and pick its option by. For a comment, put # first."
    if not (found := re.search(_NOTATION_IN_WORDS, words)):
        return None
    advice = _known_mistake(text, start) or (
        "Part of the comment looks like notation. Move it into the roll, as in 6d10t8 stealth or 1d20+5 adv vs 15, "
        "or put # before the comment."
    )
    return f"{advice}\n{point_at(text, start + found.start())}"


def asks_for_privacy(typed: str) -> bool:
    return bool(_ASKS_FOR_PRIVACY.search(fold(typed)))


def refuse_if_private(typed: str) -> None:
    """For a roll that is being refused: any other advice would lead someone who wants a secret to roll in public."""
    if asks_for_privacy(typed):
        raise ReadError(LOOKS_PRIVATE) from None
