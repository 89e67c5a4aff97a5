"""The moment that a spell comes off: the roll, its cost, and overcoming the target."""

from typing import Any

from tablehand.engine.reply import GMS, Line, Reply, Tone, say, veil
from tablehand.engine.turn import Turn
from tablehand.rules.runequest.grades import Check, Grade
from tablehand.rules.runequest.magic import casting as rules
from tablehand.rules.runequest.magic.caster import Casting
from tablehand.rules.runequest.magic.spells import lore_of, title
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.skills import resistance_chance
from tablehand.rules.runequest.wounds import Harm
from tablehand.text import listing
from tablehand_cogs.runequest.common import TONES, check_line, experience_line, harm_lines, working
from tablehand_cogs.runequest.magic.common import befuddle_line
from tablehand_cogs.runequest.magic.results import Working


def _reserves(caster: Sheet, spell: str) -> dict[str, int]:
    reserves = {"stored MP": sum(caster.stored_mp.values()), "MP": caster.mp, "HP": caster.hp, "Vis": caster.vis}
    return {"of its points": caster.points_left(spell)} if caster.spells[spell].tradition == "divine" else reserves


class Payment:
    """Takes a spell's cost at once. It is told last, since the spell itself may change what is left."""

    def __init__(self, spell: Working, grade: Grade) -> None:
        self._caster, self._spell = spell.caster, spell.weaving.spell
        before = _reserves(self._caster, self._spell)
        self.spent, self._harm = rules.pay_for(self._caster, spell.casting, spell.weaving, grade)
        self._paid = {name: before[name] - left for name, left in _reserves(self._caster, self._spell).items()}

    def lines(self) -> list[Line]:
        left = _reserves(self._caster, self._spell)
        costs = [f"{amount} {name} ({left[name]} left)" for name, amount in self._paid.items() if amount]
        crossed = harm_lines(self._caster, self._harm) if self._harm != Harm() else []
        return [veil("", f"Costs {listing(costs) or 'nothing'}.", self._caster), *crossed]


def _overcome(spell: Working, target: Sheet, caster_mp: int) -> Check | None:
    """The roll of MP against MP, if the spell needs one."""
    resisted = lore_of(spell.weaving.spell).may_be_resisted and not spell.casting.willing
    if not (resisted and rules.needs_overcoming(spell.caster, target)):
        return None
    return resistance_chance(spell.caster, caster_mp, target.mp).roll(spell.dice("resist"))


def _backlash(spell: Working, caster_mp: int) -> tuple[list[Line], Reply]:
    """A fumbled Tap turns on its caster. The table learns of any loss, and only the GMs of its cause."""
    caster = spell.caster
    check = resistance_chance(caster, caster_mp, caster_mp).roll(spell.dice("resist", secret=True))
    lines = spell.tap(caster) if check.succeeded else []
    note = say(
        f"The Tap turns on {caster}" + ", who resists it" * (not check.succeeded),
        f"Their MP against their own: {working(check)}",
        *lines,
        "A fumbled Tap strikes its caster. Few in the world know this, so the players have not been told.",
        to=GMS,
        facts={"backlash": check.succeeded},
    )
    return [] if caster.is_npc else lines, note


def _release_one(spell: Working, caster_mp: int, timing: list[Line]) -> Reply:
    caster, weaving = spell.caster, spell.weaving
    lore, name = lore_of(weaving.spell), title(weaving.spell)
    target = spell.turn.roster(Sheet).maybe(weaving.target)
    lines, grade = list(timing), Grade.SUCCESS
    if not lore.automatic:
        check = rules.casting_chance(caster, weaving.spell).plus(*spell.casting.modifiers).roll(spell.dice("check"))
        grade = check.grade
        lines.append(check_line("Casting", check, caster))
        lines.append(experience_line(caster, weaving.spell, grade) if weaving.spell in caster.spell_skills else None)
    payment = Payment(spell, grade)
    facts: dict[str, Any] = {"grade": grade, "spent": payment.spent, "outcome": "failed"}
    if not grade.at_least(Grade.SUCCESS):
        loss, note = _backlash(spell, caster_mp) if grade is Grade.FUMBLE and lore.does == "tap" else ([], Reply())
        heading = f"{caster} {'fumbles' if grade is Grade.FUMBLE else 'fails to cast'} {name}"
        return say(heading, *loss, *lines, *payment.lines(), tone=TONES[grade], facts=facts) + note
    if target and (overcoming := _overcome(spell, target, caster_mp)):
        lines.append(check_line("Overcoming", overcoming, caster, target, graded=False))
        if not overcoming.succeeded:
            facts["outcome"] = "resisted"
            lines.append(befuddle_line(target) if lore.is_attack else None)
            return say(f"{target} resists {caster}'s {name}", *lines, *payment.lines(), tone=Tone.BAD, facts=facts)
    elif target and spell.casting.willing:
        lines.append(f"{target} does not resist.")
    results = spell.take_hold(target) if target else []
    shows_points = weaving.points > 1 and not caster.is_npc
    heading = f"{caster} casts {name} {weaving.points}" if shows_points else f"{caster} casts {name}"
    if target and target is not caster:
        heading += f" on {target}"
    return say(heading, *results, *lines, *payment.lines(), tone=TONES[grade], facts=facts | {"outcome": "cast"})


def release(turn: Turn, caster: Sheet, casting: Casting, *timing: Line) -> Reply:
    """Targets are overcome with the MP that the caster had before paying for any of it."""
    caster_mp, lines = caster.mp, list(timing)
    if vis := casting.extra_int + casting.exempt:
        caster.vis -= vis
        lines.append(veil("", f"Spends {vis} Vis, leaving {caster.vis}.", caster))
    replies = [
        _release_one(Working(turn, caster, casting, weaving), caster_mp, [] if place else lines)
        for place, weaving in enumerate(casting.spells)
    ]
    if len(replies) == 1:
        return replies[0]
    each = [dict(reply.facts) for reply in replies]
    return sum(replies, Reply()).with_facts(
        **each[0] | {"spent": sum(facts["spent"] for facts in each), "spells": each}
    )
