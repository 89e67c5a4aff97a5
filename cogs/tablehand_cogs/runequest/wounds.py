"""/rq damage and first-aid."""

from typing import Annotated

from tablehand import names
from tablehand.engine.character_options import Several, Someone
from tablehand.engine.context import Context
from tablehand.engine.options import Choice, Flag, Text, Typing
from tablehand.engine.reply import Line, Reply, Tone, per_target, say, veil
from tablehand.engine.turn import Turn
from tablehand.kit.options import Bonus, Penalty
from tablehand.refusal import Refusal
from tablehand.rules.runequest import wounds
from tablehand.rules.runequest.damage import Damage, rolled
from tablehand.rules.runequest.damage_dice import DamageDice
from tablehand.rules.runequest.grades import Grade, given
from tablehand.rules.runequest.injury import first_aid_dice, injure
from tablehand.rules.runequest.settings import RuneQuestSettings
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.skills import skill_chance
from tablehand.rules.runequest.tables import BODIES, COMBAT, WeaponKind
from tablehand.text import code
from tablehand_cogs.runequest.actions import take_action
from tablehand_cogs.runequest.arms import Value
from tablehand_cogs.runequest.common import TONES, Actor, check_line, experience_line, harm_lines, rq
from tablehand_cogs.runequest.hits import (
    damage_line,
    injury_facts,
    injury_lines,
    roll_location,
    tell_victim,
    terms_text,
)

TOTAL = "total"


def suggest_location(context: Context, typing: Typing) -> list[str]:
    """The target's own locations, if the caller may read that sheet, and otherwise a humanoid's."""
    roster = context.roster(Sheet)
    sheet = roster.named(str(typing.options.get("target") or typing.options.get("by") or ""))
    return names.suggestions(typing.text, sheet.locations if sheet and roster.plays(sheet) else BODIES["humanoid"])


def _suggest_place(context: Context, typing: Typing) -> list[str]:
    return names.suggestions(typing.text, [TOTAL, *suggest_location(context, typing)])


def _suffer(
    turn: Turn, sheet: Sheet, dice: DamageDice, typed: str | None, kind: WeaponKind | None, *, armor: bool
) -> Reply:
    place = typed and names.spelling(typed, [TOTAL, *sheet.locations], "hit location")
    terms = rolled(dice, turn.dice("damage", sheet))
    if place == TOTAL:
        damage, title = Damage(terms), f"{sheet} loses hit points"
        suffered = harm_lines(sheet, wounds.hurt(sheet, damage.taken))
        facts = {"location": None, "damage": damage.taken}
    else:
        place = place or roll_location(turn, sheet, sheet)
        damage = Damage(terms, armor=sheet.armor_on(place) if armor else 0, ignores_armor=not armor)
        injury, title = injure(sheet, place, damage.taken, kind), f"{sheet} is hit in the {place}"
        suffered, facts = injury_lines(turn, sheet, injury), injury_facts(injury)
    reply = say(title, damage_line(damage, sheet), *suffered, tone=Tone.BAD, facts=facts)
    return reply + tell_victim(turn, sheet, damage.taken, suffered)


@rq.command("damage", hideable=True, example="target:Broo amount:2d6 location:total")
def deal_damage(
    turn: Turn,
    target: Annotated[list[Sheet], Several("Who is hurt", "played")],
    amount: Annotated[str, Text("A number or dice, rolled for each", 40)],
    location: Annotated[str | None, Text("Where, or total. Leave out to roll", 40, suggest=_suggest_place)] = None,
    kind: Annotated[WeaponKind | None, Choice("A slash can sever, and a crush can crush")] = None,
    ignore_armor: Annotated[bool, Flag("Armour does not help")] = False,
) -> Reply:
    """Deal damage with no attack: a fall, a trap, fire or poison."""
    dice = DamageDice.read(amount)
    if dice.maximum < 1:
        raise Refusal(f"{code('amount:')} must be able to do damage. To heal, use {code('/char set')}.")
    if kind and names.key(location or "") == TOTAL:
        raise Refusal(f"Damage to total hit points maims nothing, so leave out {code('kind:')}.")
    return per_target([(each, _suffer(turn, each, dice, location, kind, armor=not ignore_armor)) for each in target])


def _worst_treatable(patient: Sheet) -> str | None:
    return min(patient.wounds, key=lambda place: (wounds.is_ruined(patient, place), patient.hp_in(place)), default=None)


def _place_named(turn: Turn, patient: Sheet, typed: str) -> str:
    """A player can see an NPC's wounds, but a slip must not list what else its body has."""
    if turn.is_gm or not patient.is_npc:
        return names.spelling(typed, patient.locations, "hit location")
    usual = [location for body in BODIES.values() for location in body]
    return names.lookup(typed, {place: place for place in patient.wounds}) or names.spelling(typed, usual, "wound")


def _treat(turn: Turn, healer: Sheet, patient: Sheet, place: str, grade: Grade) -> tuple[int, list[Line]]:
    if grade is Grade.FUMBLE:
        harm = wounds.hurt(patient, damage := COMBAT.first_aid_fumble, place)
        return -damage, [f"It does {damage} damage.", *harm_lines(patient, harm, place)]
    if not (terms := rolled(first_aid_dice(grade), turn.dice("healing", healer))):
        return 0, []
    restores_total = turn.document(RuneQuestSettings).heal_restores_total
    healed = wounds.mend(patient, place, terms[0].amount, restores_total=restores_total)
    if place in patient.impaled:
        patient.impaled.remove(place)
    working = f"Healing {terms_text(terms)} = {terms[0].amount}"
    return healed, [veil(working, f"{working}, mending {healed}", patient), *harm_lines(patient, wounds.Harm(), place)]


@rq.command("first-aid", hideable=True, acts=True, example="target:Broo value:50")
def first_aid(
    turn: Turn,
    target: Annotated[Sheet | None, Someone("Who is treated, if not yourself")] = None,
    location: Annotated[str | None, Text("Which wound, if not the worst", 40, suggest=suggest_location)] = None,
    value: Value = None,
    bonus: Bonus = 0,
    penalty: Penalty = 0,
    *,
    by: Actor,
) -> Reply:
    """Treat one wound with First Aid."""
    patient, percent = target or by, by.skills.get("first aid") if value is None else value
    if percent is None:
        raise Refusal(
            f"{by.name} has no First Aid. Add {code('first aid 30%')} to the sheet, or give a {code('value:')}."
        )
    if patient is by and not wounds.can_heal_self(by):
        raise Refusal(f"With a head, chest or abdomen below zero, {by.name} needs someone else's help.")
    place = _place_named(turn, patient, location) if location else _worst_treatable(patient)
    if place is None or place not in patient.wounds or patient.is_dead:
        return say(f"{by} finds nothing to treat on {patient}", facts={"healed": 0})
    if wounds.is_ruined(patient, place):
        return say(f"{patient}'s {place} is past First Aid", "It needs a Heal 6.", tone=Tone.BAD, facts={"healed": 0})
    effort = take_action(turn, by, "give First Aid")
    if not effort.made:
        return effort.failure
    check = skill_chance(by, "first aid", percent).plus(*given(bonus, penalty)).roll(turn.dice("check", by))
    healed, lines = _treat(turn, by, patient, place, check.grade)
    whose = "their own" if patient is by else f"{patient}'s"
    verb = "treats" if healed > 0 else "worsens" if healed else "cannot help"
    return say(
        f"{by} {verb} {whose} {place}",
        effort.line,
        check_line("First Aid", check, by),
        experience_line(by, "first aid", check.grade),
        *lines,
        tone=TONES[check.grade],
        facts={"grade": check.grade, "location": place, "healed": healed},
    )
