"""/rq check and resist."""

import re
from dataclasses import dataclass
from typing import Annotated

from tablehand import names
from tablehand.engine.character_options import Acting, Someone
from tablehand.engine.context import Context
from tablehand.engine.options import Flag, Text, Typing, Whole
from tablehand.engine.reply import Line, Reply, Tone, say, veil
from tablehand.engine.turn import Turn
from tablehand.kit.options import Bonus, Penalty
from tablehand.kit.wording import good_if
from tablehand.refusal import Refusal
from tablehand.rules.runequest import skills
from tablehand.rules.runequest.characteristics import LONG_NAMES
from tablehand.rules.runequest.grades import Chance, Check, given
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.tables import CHARACTERISTICS, SKILLS, Characteristic
from tablehand.rules.runequest.weapons import is_a
from tablehand.text import code
from tablehand_cogs.runequest.common import TONES, VERDICTS, check_line, experience_line, rq, suggest_skill, working
from tablehand_grammar.reading import fold

_ROLLED_ON: dict[str, Characteristic] = {name: name for name in CHARACTERISTICS}
_ROLLED_ON |= {**LONG_NAMES, "idea": "int", "luck": "pow"}
_CHARACTERISTIC_ROLL = re.compile(rf"({'|'.join(_ROLLED_ON)})(?: ?[x*] ?([1-9]|10))?(?: roll)?")
_USUAL_TIMES = 5


def _suggest_roll(context: Context, typing: Typing) -> list[str]:
    rolls = [f"{name.upper()} x {_USUAL_TIMES}" for name in CHARACTERISTICS]
    return names.suggestions(typing.text, [*suggest_skill(context, typing), *rolls])


@dataclass(frozen=True)
class Listeners:
    """Who a Communication, Leadership or Tactics roll is aimed at."""

    lore: str | None
    language: str | None
    strangers: bool

    def refuse_unused(self, sheet: Sheet, skill: str) -> None:
        speaks = skills.is_limited_by_language(sheet, skill)
        if self.language and not speaks:
            raise Refusal(f"{code('language:')} limits only Communication skills. Leave it out.")
        if self.lore and not (speaks or skills.commands_troops(skill)):
            raise Refusal(f"{code('lore:')} limits only Communication skills and Tactics. Leave it out.")
        if self.strangers and not skills.commands_troops(skill):
            raise Refusal(f"{code('strangers:')} halves only Leadership and Tactics. Leave it out.")


def _sheet_chance(sheet: Sheet, typed: str, listeners: Listeners) -> Chance:
    """A characteristic roll, Strategy at any level, or a skill within its limits."""
    found = _CHARACTERISTIC_ROLL.fullmatch(fold(typed).lower())
    if found and found[0] not in sheet.skills:
        return skills.characteristic_chance(sheet, _ROLLED_ON[found[1]], int(found[2] or _USUAL_TIMES))
    if (level := skills.strategy_level(typed)) and (best := skills.strategy_at(sheet, level)):
        name, worth = best
        return skills.skill_chance(sheet, name, sheet.skills[name], (f"at level {level}", worth - sheet.skills[name]))
    what = f"skill of {sheet.name}'s"
    name = names.spelling(typed, sheet.all_skills, what)
    lore, language = (
        each and names.spelling(each, sheet.skills, what) for each in (listeners.lore, listeners.language)
    )
    percent = sheet.all_skills[name]
    limits = skills.limits(percent, skills.ceilings(sheet, name, lore, language), strangers=listeners.strangers)
    return skills.skill_chance(sheet, name, percent, *limits)


def _chance(by: Sheet | None, skill: str | None, value: int | None, listeners: Listeners) -> Chance:
    if value is None and (number := re.fullmatch(r"([0-9]{1,4}) ?%?", skill or "")):
        skill, value = None, int(number[1])
    if value is not None:
        if listeners.lore or listeners.language or listeners.strangers:
            raise Refusal(f"A {code('value:')} has no limits on it. To apply them, roll a skill from the sheet.")
        name = (skill or "").lower()
        return skills.skill_chance(by, name, value) if by else Chance(name=name, base=value)
    if skill is None:
        raise Refusal(f"Give a {code('skill:')}, such as climb or DEX x 5, or a {code('value:')}.")
    if by is None:
        raise Refusal(f"That needs a character: name one with {code('by:')}, or give a {code('value:')}.")
    chance = _sheet_chance(by, skill, listeners)
    listeners.refuse_unused(by, chance.name)
    return chance


def _muffled(chance: Chance, heard: Sheet | None) -> Chance:
    if heard and not is_a(chance.name, "listen"):
        raise Refusal(f"{code('hearing:')} is only for Listen. Leave it out.")
    return chance.plus(("Silence", -heard.boost("silence"))) if heard else chance


def _working_line(check: Check, *sheets: Sheet | None) -> Line:
    return veil("", f"Rolled {working(check)}", *filter(None, sheets))


@rq.command("check", needs="nothing", hideable=True, acts=True, example="skill:climb penalty:10")
def check(
    turn: Turn,
    skill: Annotated[str | None, Text("A skill, or a roll such as DEX x 5", 60, suggest=_suggest_roll)] = None,
    value: Annotated[int | None, Whole("A percentage to roll against, with no sheet", 0, 9_999)] = None,
    bonus: Bonus = 0,
    penalty: Penalty = 0,
    attempt: Annotated[int, Whole("Which try this is for the group", 1, 20)] = 1,
    retry: Annotated[bool, Flag("You have tried before, so you need a new idea")] = False,
    lore: Annotated[str | None, Text("The lore for your listeners", 40, suggest=suggest_skill)] = None,
    language: Annotated[str | None, Text("The language you speak", 40, suggest=suggest_skill)] = None,
    strangers: Annotated[bool, Flag("The troops have known you under a month")] = False,
    hearing: Annotated[Sheet | None, Someone("Listen: for whom, in case of Silence")] = None,
    by: Annotated[Sheet | None, Acting()] = None,
) -> Reply:
    """Roll a skill or a characteristic on d100.

    Fatigue and the limits on Communication, Leadership, Tactics and Strategy come from the sheet.
    """
    chance = _muffled(_chance(by, skill, value, Listeners(lore, language, strangers)), hearing)
    chance = chance.plus(skills.retry_penalty(max(attempt, 1 + retry)), *given(bonus, penalty))
    lines: list[Line] = []
    if retry:
        if by is None:
            raise Refusal(f"A retry needs an idea roll, so name a character with {code('by:')}.")
        idea = skills.characteristic_chance(by, "int", SKILLS.idea_times).roll(turn.dice("idea", by))
        lines.append(check_line("Idea", idea, by))
        if not idea.succeeded:
            return say(f"{by} has no new idea", *lines, tone=Tone.BAD, facts={"grade": "failure", "idea": False})
    rolled = chance.roll(turn.dice("check", by))
    return say(
        f"{by or turn.caller.name} {VERDICTS[rolled.grade]}" + f" ({chance.name})" * bool(chance.name),
        *lines,
        _working_line(rolled, by, hearing),
        experience_line(by, chance.name, rolled.grade) if by else None,
        tone=TONES[rolled.grade],
        facts={"grade": rolled.grade, "chance": chance.total},
    )


@rq.command("resist", needs="nothing", hideable=True, example="active:15 passive:10")
def resist(
    turn: Turn,
    active: Annotated[int, Whole("The force that acts, such as STR or a poison's POT", 0, 9_999)],
    passive: Annotated[int, Whole("The force that resists", 0, 9_999)],
    bonus: Bonus = 0,
    penalty: Penalty = 0,
    by: Annotated[Sheet | None, Acting()] = None,
) -> Reply:
    """Roll on the resistance table."""
    chance = skills.resistance_chance(by, active, passive, bonus - penalty)
    rolled = chance.roll(turn.dice("check", by))
    return say(
        f"{by or turn.caller.name} {'overcomes it' if rolled.succeeded else 'fails to overcome it'}",
        veil("", f"{active} against {passive}: rolled {working(rolled)}", *[by] if by else ()),
        tone=good_if(rolled.succeeded),
        facts={"chance": chance.total, "success": rolled.succeeded},
    )
