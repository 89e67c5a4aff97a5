"""A blow that lands: its location, its damage and its injury, rolled and told."""

from typing import Any

from tablehand.engine.reply import Line, Reply, Tone, joined, player_of, say, veil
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
from tablehand.text import added, bold, plural
from tablehand_cogs.runequest.actions import fighter_of
from tablehand_cogs.runequest.common import TONES, harm_lines

UNHARMED = {"location": None, "damage": 0, "stunned": 0, "maimed": False, "stuck": False}

_SPECIALS = {"slash": "slashes", "crush": "crushes", "impale": "impales"}


def roll_location(turn: Turn, roller: Sheet, target: Sheet, *, missile: bool = False) -> str:
    [face] = turn.dice("location", roller).roll(1, LOCATION_DIE)
    return location_hit(target.locations, face, missile=missile)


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
    dice = terms_text(damage.terms)
    full = f"Damage {dice}" if dice == str(damage.rolled) else f"Damage {dice} = {damage.rolled}"
    steps = {
        f", doubled to {damage.total}": damage.doubled,
        added(-damage.parry, "parry"): damage.parry,
        added(-damage.armor, "armour"): damage.armor,
        ", ignoring armour": damage.ignores_armor,
        ", doubled by iron": damage.burns and damage.taken,
    }
    stopped = "".join(step for step, applies in steps.items() if applies)
    return joined(
        veil(f"Damage {damage.rolled}", full, *[attacker] if attacker else ()),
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


def tell_victim(turn: Turn, target: Sheet, damage: int, lines: list[Line]) -> Reply:
    """The table sees nothing of a hidden blow, so its victim's player is told of the wound, but not who dealt it."""
    if not (turn.hidden and damage) or target.is_npc:
        return Reply()
    return say(f"{target} takes {damage} damage", *lines, tone=Tone.BAD, to=player_of(target))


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
    location = roll_location(turn, attacker, target, missile=blow.missile)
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
    suffered = injury_lines(turn, target, injury)
    title, facts = _title(attacker, target, blow, result.grade, location), {"outcome": "hit", **injury_facts(injury)}
    hit = say(title, *lines, *suffered, wish, tone=TONES[result.grade], facts=facts)
    return hit + tell_victim(turn, target, injury.damage, suffered)
