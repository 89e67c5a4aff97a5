"""Meeting an attack: who is asked, the parry or dodge, and how it all comes out."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from tablehand import names
from tablehand.engine.character_options import typed_actor
from tablehand.engine.context import Context
from tablehand.engine.options import Text, Typing, Whole
from tablehand.engine.prompt import prompt
from tablehand.engine.reply import Line, Reply, Tone, say
from tablehand.engine.turn import Turn
from tablehand.kit.options import Bonus, Penalty
from tablehand.refusal import Refusal
from tablehand.rules.runequest import contest
from tablehand.rules.runequest.contest import FULL, Exchange
from tablehand.rules.runequest.grades import Chance, Check, Grade, given
from tablehand.rules.runequest.rounds import Defence, has_condition
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.strike import Blow, Strike
from tablehand.text import code
from tablehand_cogs.runequest.actions import actions_left, fighter_of, hindrance, take_action
from tablehand_cogs.runequest.arms import out_of_use
from tablehand_cogs.runequest.common import experience_line, opposed_line
from tablehand_cogs.runequest.hits import UNHARMED, land
from tablehand_cogs.runequest.technique_effects import apply_technique

TAKE_IT = "Take it"


@dataclass(frozen=True)
class Guard:
    """What the target did about it."""

    how: Defence | None = None
    chance: Chance | None = None
    item: str | None = None
    lines: list[Line] = field(default_factory=list)


def attack_line(strike: Strike, attacker: Sheet, target: Sheet, hindered: Check | None = None) -> Line:
    label = (strike.weapon or "attack").capitalize()
    return opposed_line(label, strike.check, hindered or strike.check, attacker, target)


def _conclude(
    turn: Turn, target: Sheet, strike: Strike, result: Exchange, item: str | None, lines: list[Line]
) -> Reply:
    attacker = turn.roster(Sheet).get(strike.attacker)
    if result.dodged:
        return say(f"{target} dodges {attacker}", *lines, tone=Tone.BAD, facts={"outcome": "dodged"})
    if result.grade is Grade.FUMBLE:
        title, mishap = f"{attacker} fumbles against {target}", "The GM says what goes wrong."
        return say(title, *lines, mishap, tone=Tone.DIRE, facts={"outcome": "missed"})
    if not result.lands:
        return say(f"{attacker} misses {target}", *lines, tone=Tone.BAD, facts={"outcome": "missed"})
    if not strike.technique:
        return land(turn, attacker, target, strike.blow, result, lines, weapon=strike.weapon, parried_with=item)
    if result.parry:
        return say(f"{target} parries {attacker}", *lines, tone=Tone.BAD, facts={"outcome": "parried"})
    return apply_technique(turn, attacker, target, strike.technique, strike.weapon or "", lines)


def _resolve(turn: Turn, target: Sheet, strike: Strike, guard: Guard) -> Reply:
    attacker, attack = turn.roster(Sheet).get(strike.attacker), strike.check
    lines, defended = list(guard.lines), None
    if guard.how and guard.chance:
        attacking, defending = contest.opposed(attack.chance, guard.chance)
        attack = Check(chance=attacking, face=attack.face)
        defence = defending.roll(turn.dice("defence", target, secret=target.is_npc and not strike.check.succeeded))
        defended = guard.how, defence.grade
        if strike.check.succeeded or defence.grade is Grade.FUMBLE:
            own = Check(chance=guard.chance, face=defence.face)
            lines.append(opposed_line(defending.name.capitalize(), own, defence, target, attacker))
            lines.append(experience_line(target, defending.name, defence.grade))
    result = contest.exchange(attack.grade, defended, helpless=strike.helpless)
    if result.grade is not attack.grade:
        lines.append(f"{'A helpless target' if strike.helpless else 'The fumbled dodge'} makes it a {result.grade}.")
    earned = experience_line(attacker, strike.weapon or "", attack.grade)
    lines = [attack_line(strike, attacker, target, attack), earned, *lines]
    facts = {**UNHARMED, "grade": result.grade, "defence": defended and defended[1]}
    return Reply(facts=facts) + _conclude(turn, target, strike, result, guard.item, lines)


def _spare_parry(context: Context, target: Sheet) -> int:
    fighter = fighter_of(context, target)
    return fighter.tally.spare_parry if fighter else 0


def _split_parry(turn: Turn, target: Sheet, chance: Chance, share: int | None) -> Chance:
    """Use a share of the parry, or what an earlier share left, and keep the rest for this round."""
    available = min(_spare_parry(turn, target) or chance.total, chance.total)
    if share and share >= available:
        raise Refusal(f"{code('share:')} must be less than the {available}% that {target.name} has to parry with.")
    if fighter := fighter_of(turn, target):
        fighter.note(spare_parry=available - (share or available))
    return contest.share_of(chance, share or available)


def _parrying_item(target: Sheet, typed: str, usable: list[str]) -> str:
    can_parry = [name for name, weapon in target.weapons.items() if weapon.parry is not None]
    item = names.spelling(typed, can_parry, f"parrying weapon or shield of {target.name}'s")
    if item not in usable:
        raise out_of_use(target, item, "Choose another defence.")
    return item


def _guard(turn: Turn, target: Sheet, how: Defence, item: str | None, share: int | None) -> Guard:
    """The attack may have waited, so what was offered may no longer be possible."""
    fighter = fighter_of(turn, target)
    cost = 0 if how == "parry" and _spare_parry(turn, target) else 1
    chance, items = contest.defence_chances(target, fighter).get(how), contest.parrying_items(target, fighter)
    if item:
        item = _parrying_item(target, item, items)
    if (reason := hindrance(turn, target, cost, defending=True)) or chance is None:
        return Guard(lines=[f"{target} {reason or f'cannot {how}'}."])
    effort = take_action(turn, target, how, cost, defending=True)
    if not effort.made:
        return Guard(lines=[effort.line])
    if how == "parry":
        item = item or items[0]
        chance = _split_parry(turn, target, contest.parry_chance(target, item), share)
    return Guard(how, chance, item, [effort.line])


def _suggest_item(context: Context, typing: Typing) -> list[str]:
    defender = typed_actor(context, typing, Sheet)
    items = contest.parrying_items(defender, fighter_of(context, defender)) if defender else []
    return names.suggestions(typing.text, items)


@prompt("runequest.defence", ("Parry", "Dodge", TAKE_IT))
def defend(
    turn: Turn,
    target: Sheet,
    strike: Strike,
    choice: str,
    with_: Annotated[str | None, Text("The weapon or shield to parry with", 40, suggest=_suggest_item)] = None,
    bonus: Bonus = 0,
    penalty: Penalty = 0,
    share: Annotated[int | None, Whole("Split a parry over 100: how much to use now", FULL, 9_999)] = None,
) -> Reply:
    if choice != "Parry" and (with_ or share):
        raise Refusal(f"{code('with:')} and {code('share:')} are only for a parry.")
    if choice == TAKE_IT:
        if bonus or penalty:
            raise Refusal("Taking the blow has no roll, so a bonus or penalty would do nothing.")
        return _resolve(turn, target, strike, Guard())
    guard = _guard(turn, target, "parry" if choice == "Parry" else "dodge", with_, share)
    chance = guard.chance and guard.chance.plus(*given(bonus, penalty))
    return _resolve(turn, target, strike, replace(guard, chance=chance))


def unasked_defence(context: Context, target: Sheet) -> Defence | None:
    """The defence of someone who is not asked. They keep back the actions that their own turn needs."""
    fighter = fighter_of(context, target)
    if _spare_parry(context, target) and contest.parrying_items(target, fighter):
        return "parry"
    kept = 0
    if fighter and not fighter.tally.acted and not has_condition(target, "stunned"):
        intent = fighter.intent
        kept = 1 if intent is None else 0 if intent.plan == "reserve" else 1 + intent.takes_both_actions
    if actions_left(context, target) <= kept or hindrance(context, target, defending=True):
        return None
    return contest.best_defence(target, fighter)


def _dodge_under_way(turn: Turn, target: Sheet) -> Guard:
    """A miss is not worth asking about, but someone who was going to dodge anyway may stumble into it."""
    fighter = fighter_of(turn, target)
    stated = bool(fighter and fighter.intent and fighter.intent.defence)
    if (target.is_npc or target.auto_defend or stated) and target.hp > 0 and unasked_defence(turn, target) == "dodge":
        return Guard("dodge", contest.defence_chances(target, fighter)["dodge"])
    return Guard()


def held_off(context: Context, attacker: Sheet, target: Sheet, chance: Chance, blow: Blow) -> Reply | None:
    """What comes of the attack, if the target's Standoff bars it."""
    fighter = fighter_of(context, target)
    if fighter is None or blow.missile or chance.base >= (fighter.tally.standoff or 0):
        return None
    why = "It takes at least equal skill to get past a Standoff."
    return say(f"{target} holds {attacker} off", why, tone=Tone.BAD, facts={"outcome": "held_off"})


def meet(turn: Turn, target: Sheet, strike: Strike) -> Reply:
    """Carry a rolled attack to its end, or as far as the target's player's choice."""
    if befuddled := target.effects_of("befuddled"):
        target.effects = [effect for effect in target.effects if effect not in befuddled]
        ended = None if befuddled[0].secret else f"Being attacked ends {befuddled[0].name}."
        return _resolve(turn, target, strike, Guard(lines=[ended]))
    if strike.helpless or strike.check.grade is Grade.FUMBLE:
        return _resolve(turn, target, strike, Guard())
    if not strike.check.succeeded:
        return _resolve(turn, target, strike, _dodge_under_way(turn, target))
    if reason := hindrance(turn, target, 0 if _spare_parry(turn, target) else 1, defending=True):
        return _resolve(turn, target, strike, Guard(lines=[f"{target} {reason}."]))
    attacker = turn.roster(Sheet).get(strike.attacker)
    waiting = say(
        f"{attacker} tries to {strike.technique} {target}" if strike.technique else f"{attacker} attacks {target}",
        attack_line(strike, attacker, target),
        tone=Tone.WAITING,
        facts={"grade": strike.check.grade},
    )
    choices = [how.capitalize() for how in contest.defence_chances(target, fighter_of(turn, target))]
    unasked = (unasked_defence(turn, target) or TAKE_IT).capitalize()
    return defend.ask(turn, target, strike, waiting, choices=[*choices, TAKE_IT], unasked=unasked)
