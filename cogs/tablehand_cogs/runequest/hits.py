"""A blow that lands: its location, its damage and its injury, rolled and told."""

from typing import Any

from tablehand.engine.reply import Line, Reply, Tone, joined, say, veil
from tablehand.engine.turn import Turn
from tablehand.rules.character import Effect
from tablehand.rules.runequest.body import LOCATION_DIE, location_hit
from tablehand.rules.runequest.contest import Exchange
from tablehand.rules.runequest.damage import Damage, DamageRoll, Term, damage_of, protection_of
from tablehand.rules.runequest.grades import Grade
from tablehand.rules.runequest.injury import Injury, injure
from tablehand.rules.runequest.settings import RuneQuestSettings
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.strike import Blow
from tablehand.text import bold, plural
from tablehand_cogs.runequest.actions import fighter_of
from tablehand_cogs.runequest.common import TONES, added, harm_lines

UNHARMED = {"location": None, "damage": 0, "stunned": 0, "maimed": False, "stuck": False}

_SPECIALS = {"slash": "slashes", "crush": "crushes", "impale": "impales"}


def terms_text(terms: list[Term]) -> str:
    """Such as "1d8+1 (4) + 1d4 (2) + 3 all-out"."""
    text = ""
    for term in terms:
        if term.faces:
            sign = "−" if term.source.startswith("-") else "+"
            text += f" {sign} {term.source.removeprefix('-')} ({', '.join(map(str, term.faces))})"
        else:
            text += added(term.amount, term.source).rstrip()
    return text.removeprefix(" + ").strip() or "0"


def damage_line(damage: Damage, target: Sheet, attacker: Sheet | None = None) -> Line:
    """The dice are the attacker's secret. What stops them is the target's, and so is which way a critical went."""
    rolled = max(0, sum(term.amount for term in damage.terms))
    dice = terms_text(damage.terms)
    full = f"Damage {dice}" + f" = {rolled}" * (dice != str(rolled))
    stopped = f", doubled to {damage.total}" * damage.doubled
    stopped += "".join(
        added(-points, what) for what, points in (("parry", damage.parry), ("armour", damage.armor)) if points
    )
    stopped += ", ignoring armour" * damage.ignores_armor + ", doubled by iron" * damage.burns
    return joined(
        veil(f"Damage {rolled}", full, *[attacker] if attacker else ()),
        veil("", f"{stopped} → {bold(damage.taken)}" if stopped else "", target),
    )


def _stun(turn: Turn, target: Sheet, rounds: int) -> Line:
    """Only a fight counts rounds, so only there does the stun go on the sheet. A longer one replaces a shorter.

    The length of an NPC's is secret, since it would give away their hit points.
    """
    if fighter_of(turn, target):
        longest = max([rounds, *(effect.rounds or 0 for effect in target.effects_of("stunned"))])
        others = [effect for effect in target.effects if effect.kind != "stunned"]
        target.effects = [*others, Effect(name="Stunned", kind="stunned", rounds=longest, secret=target.is_npc)]
    return veil(f"{target} is stunned.", f"{target} is stunned for {plural(rounds, 'round')}.", target)


def injury_lines(turn: Turn, target: Sheet, injury: Injury) -> list[Line]:
    if not injury.damage:
        return ["Nothing gets through."]
    lines = harm_lines(target, injury.harm, injury.location)
    if injury.maimed:
        vital = target.locations[injury.location].part != "limb" and not target.is_dead
        lines.insert(1, f"The {injury.location} is {injury.maimed}" + (": the GM says what follows." if vital else "."))
    if injury.stuck:
        lines.append("The weapon is stuck in the wound.")
    return [*lines, _stun(turn, target, injury.stunned) if injury.stunned and not target.is_dead else None]


def injury_facts(injury: Injury) -> dict[str, Any]:
    facts = {"location": injury.location, "damage": injury.damage, "stunned": injury.stunned}
    return facts | {"maimed": bool(injury.maimed), "stuck": injury.stuck}


def _wear(target: Sheet, item: str) -> Line:
    target.ap_lost[item] = target.ap_lost.get(item, 0) + 1
    if target.is_broken(item):
        return f"The {item} breaks."
    return veil("", f"The {item} is down to {target.ap_of(item)} AP.", target)


def _title(attacker: Sheet, target: Sheet, blow: Blow, grade: Grade, location: str) -> str:
    if grade.at_least(Grade.CRITICAL):
        return f"{attacker} lands a {grade} on {target}'s {location}"
    return f"{attacker} {_SPECIALS[blow.kind] if grade is Grade.SPECIAL else 'hits'} {target}'s {location}"


def land(
    turn: Turn,
    attacker: Sheet,
    target: Sheet,
    blow: Blow,
    result: Exchange,
    lines: list[Line],
    *,
    weapon: str | None,
    parried_with: str | None,
) -> Reply:
    """Roll a hit and wound its target. `lines` tell of the attack and the defence."""
    item = parried_with if result.parry else None
    parried = f"{target} parries {attacker}"
    if result.parry and result.parry.at_least(Grade.CRITICAL):
        stopped = "A critical parry stops everything."
        return say(parried, *lines, stopped, tone=Tone.BAD, facts={"outcome": "parried"})
    [face] = turn.dice("location", attacker).roll(1, LOCATION_DIE)
    location = location_hit(target.locations, face, missile=blow.missile)
    roll = DamageRoll(blow, *(turn.dice(label, attacker) for label in ("damage", "modifier", "boost")))
    protection = protection_of(target, location, target.ap_of(item) if item else 0)
    damage = damage_of(roll, result.grade, protection, best_grade=turn.document(RuneQuestSettings).best_grade_damage)
    lines = [*lines, damage_line(damage, target, attacker)]
    if item and damage.total > damage.parry:
        lines.append(_wear(target, item))
    if item and not damage.taken:
        return say(parried, *lines, tone=Tone.BAD, facts={"outcome": "parried", "location": location})
    injury = injure(target, location, damage.taken, blow.kind, result.grade)
    wielded = weapon in attacker.weapons and not blow.missile
    if injury.stuck and weapon and wielded and (fighter := fighter_of(turn, attacker)):
        fighter.stuck[weapon] = target.id, location
    wish = "A hypercritical does whatever else is wished." if result.grade is Grade.HYPERCRITICAL else None
    return say(
        _title(attacker, target, blow, result.grade, location),
        *lines,
        *injury_lines(turn, target, injury),
        wish,
        tone=TONES[result.grade],
        facts={"outcome": "hit", **injury_facts(injury)},
    )
