"""One attack from its roll to its end, with the attacks that it sets off."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from tablehand.engine.context import Context
from tablehand.engine.options import Text, Typing, suggest_in_list
from tablehand.engine.prompt import prompt
from tablehand.engine.reply import Line, Reply, Tone, per_target, say, veil
from tablehand.engine.turn import Turn
from tablehand.kit.options import Bonus, Penalty
from tablehand.kit.wording import sheet_audience, slot_name
from tablehand.refusal import Refusal
from tablehand.rules.tristat.checks import given, skill_bonus
from tablehand.rules.tristat.combat import readiness
from tablehand.rules.tristat.combat import strike as rules
from tablehand.rules.tristat.combat.conditions import helpless, is_unconscious
from tablehand.rules.tristat.combat.fighter import Swing
from tablehand.rules.tristat.combat.strike import Strike
from tablehand.rules.tristat.combat.techniques import Roll, read_situations, situations_for
from tablehand.rules.tristat.combat.weapon import Link
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet
from tablehand.text import plural
from tablehand_cogs.tristat.combat.clock import round_for, round_now
from tablehand_cogs.tristat.combat.hit import land
from tablehand_cogs.tristat.combat.lingering import launch, leave_area, untimed_note
from tablehand_cogs.tristat.combat.wording import (
    as_one_card,
    cost_line,
    in_sequence,
    roll_line,
    secret_change,
    with_lines,
    with_weapon,
)
from tablehand_cogs.tristat.common import DEFENCES, Skill

_MOST_CARDS = 3


def suggest_situations(roll: Roll, context: Context, typing: Typing) -> list[str]:
    return suggest_in_list(typing.text, situations_for(roll))


def _facts(swing: Swing, outcome: str, hits: int = 0, damage: int = 0) -> dict[str, object]:
    return {"outcome": outcome, "hits": hits, "damage": damage, "situation_penalty": swing.situation_penalty}


def _attack_line(attacker: Sheet, strike: Strike) -> Line:
    return roll_line("Attack", strike.check, attacker) if strike.primary else None


def fire(turn: Turn, attacker: Sheet, swing: Swing, targets: Sequence[Sheet]) -> Reply:
    """Use a weapon that is ready: pay for it, then roll now or send it on its way."""
    loaded, paid = readiness.fire(turn.document(TriStatSettings), attacker, swing.weapon, round_for(turn, attacker))
    swing, cost = swing.model_copy(update={"weapon": loaded}), cost_line(attacker, loaded, paid)
    if flying := launch(turn, attacker, swing, targets, loaded["delay"]):
        reply = flying.with_facts(**_facts(swing, "in_flight"))
    else:
        reply = roll(turn, attacker, swing, targets)
    notes = [*loaded.notes, untimed_note(turn, attacker, loaded)]
    return with_lines(reply, [cost, *(veil("", note, attacker) for note in notes if note)])


def roll(turn: Turn, attacker: Sheet, swing: Swing, targets: Sequence[Sheet]) -> Reply:
    """One attack roll serves every target, and each defends alone."""
    strike = rules.roll_attack(turn.dice("attack", attacker), turn.document(TriStatSettings), attacker, swing)
    if strike.malfunctioned:
        title = f"{attacker}'s {swing.weapon.name} malfunctions"
        lines = _attack_line(attacker, strike), "Unreliable: the attack fails, and the GM says how."
        return say(title, *lines, tone=Tone.DIRE, facts=_facts(swing, "missed") | {"malfunction": True})
    return with_lines(_resolve(turn, attacker, strike, targets), [leave_area(turn, attacker, swing, targets)])


def _resolve(turn: Turn, attacker: Sheet, strike: Strike, targets: Sequence[Sheet]) -> Reply:
    swing = strike.swing
    if not strike.on_target:
        botched = strike.check.outcome == "botch"
        title = f"{attacker} {'botches an attack on' if botched else 'misses'} {slot_name([*targets])}"
        tone = Tone.DIRE if botched else Tone.BAD
        line = _attack_line(attacker, strike)
        return say(title + with_weapon(swing.weapon), line, tone=tone, facts=_facts(swing, "missed"))
    strikes = [strike, *[strike.model_copy(update={"primary": False})] * (len(targets) - 1)]
    reply = per_target([(each, _meet(turn, attacker, each, one)) for each, one in zip(targets, strikes, strict=True)])
    if len(targets) <= _MOST_CARDS:
        return reply
    return as_one_card(f"{attacker} strikes at {slot_name([*targets])}{with_weapon(swing.weapon)}", reply)


def _no_defence(target: Sheet, bar: str) -> Line:
    """The reason could tell of an NPC's sheet, such as that they have no Combo Breaker."""
    return None if bar == "critical" else veil("", f"No defence: {bar}.", target)


def _meet(turn: Turn, attacker: Sheet, target: Sheet, strike: Strike) -> Reply:
    if bar := rules.bar_to_defence(strike, target):
        return _hit(turn, attacker, target, strike, _no_defence(target, bar))
    waiting = say(
        f"{attacker} attacks {target}{with_weapon(strike.swing.weapon)}",
        _attack_line(attacker, strike),
        f"On target. {target} may defend.",
        tone=Tone.WAITING,
        facts=_facts(strike.swing, "waiting"),
    )
    return defend.ask(turn, target, strike, waiting)


@prompt("tristat.defence", DEFENCES)
def defend(
    turn: Turn,
    target: Sheet,
    strike: Strike,
    choice: str,
    skill: Skill = None,
    situation: Annotated[
        str | None, Text("Such as: prone, trick defense 4", suggest=partial(suggest_situations, "defence"))
    ] = None,
    bonus: Bonus = 0,
    penalty: Penalty = 0,
) -> Reply:
    attacker, swing = turn.roster(Sheet).get(strike.swing.attacker), strike.swing
    if choice != "Defend":
        if skill or situation or bonus or penalty:
            raise Refusal("Taking the hit needs no roll, so those options would do nothing. Leave them out.")
        return _hit(turn, attacker, target, strike, f"{target} does not defend.")
    if bar := rules.bar_to_defence(strike, target):
        return _hit(turn, attacker, target, strike, _no_defence(target, bar))
    settings, now = turn.document(TriStatSettings), round_now(turn)
    situations, modifiers = read_situations(situation, "defence", settings), skill_bonus(target, skill)
    defence = rules.roll_defence(
        turn.dice("defence", target), settings, target, swing, now, situations, [*modifiers, *given(bonus, penalty)]
    )
    target.defences_made = target.defences_made.raised(now)
    line = roll_line("Defence", defence, target, attacker, [trait.source for trait in swing.weapon.traits])
    if not defence.succeeded:
        return _hit(turn, attacker, target, strike, line)
    title = f"{target} avoids {attacker}'s {swing.weapon.name or 'attack'}"
    avoided = say(title, _attack_line(attacker, strike), line, tone=Tone.BAD, facts=_facts(swing, "defended"))
    backup = _follow(turn, attacker, target, strike, "backup")
    return in_sequence([avoided, backup, _come_back(turn, attacker, target, strike)])


def _hit(turn: Turn, attacker: Sheet, target: Sheet, strike: Strike, defence: Line) -> Reply:
    harm, weapon = land(turn, attacker, target, strike), strike.swing.weapon
    verb = "lands a critical on" if strike.critical else "hits"
    times = f" {plural(strike.hits, 'time')}" * (strike.hits > 1)
    hit = say(
        f"{attacker} {verb} {target}{times}{with_weapon(weapon)}",
        _attack_line(attacker, strike),
        defence,
        *harm.lines,
        tone=Tone.GREAT if strike.critical else Tone.GOOD,
        facts=_facts(strike.swing, "hit", strike.hits, harm.health_lost),
    )
    hit += secret_change(turn, target, f"{target} is hit")
    links: tuple[Link, ...] = ("linked", "chained")
    return in_sequence([hit, *(_follow(turn, attacker, target, strike, link) for link in links)])


def _follow(turn: Turn, attacker: Sheet, target: Sheet, strike: Strike, link: Link) -> Reply:
    leading = strike.swing.weapon
    if not strike.primary or leading["feat"] or (weapon := leading.follower(link)) is None:
        return Reply()
    earlier_links = strike.swing.earlier_links + 1 if link == "chained" else 0
    swing = strike.swing.model_copy(update={"weapon": weapon, "earlier_links": earlier_links, "returned": 0})
    return fire_again(turn, attacker, swing, [target])


def fire_again(turn: Turn, attacker: Sheet, swing: Swing, targets: Sequence[Sheet]) -> Reply:
    """A further attack in the same action, if its weapon is ready and both sides are still standing."""
    if helpless(attacker) or is_unconscious(targets[0]):
        return Reply()
    weapon, now = swing.weapon, round_for(turn, attacker)
    bar = readiness.bar_to_firing(turn.document(TriStatSettings), attacker, weapon, now)
    if not bar and now and readiness.charge_held(attacker, weapon, now) < weapon["slow"]:
        bar = f"{weapon.name} is not charged."
    if bar:
        return say(f"{attacker} cannot follow with {weapon.name}", bar, to=sheet_audience(attacker))
    return fire(turn, attacker, swing, targets)


def _come_back(turn: Turn, attacker: Sheet, target: Sheet, strike: Strike) -> Reply:
    swing = strike.swing
    if not strike.primary or swing.returned >= swing.weapon["returns"]:
        return Reply()
    swing = swing.model_copy(update={"returned": swing.returned + 1})
    return launch(turn, attacker, swing, [target], 1) or roll(turn, attacker, swing, [target])
