"""/rq attack: one blow, a split skill, or a whole group's."""

import re
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Annotated

from tablehand.engine.character_options import ActingTogether, Several
from tablehand.engine.options import Choice, Flag, Text
from tablehand.engine.reply import Button, Line, Reply, Tone, joined, ref, say, veil
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.runequest import contest
from tablehand.rules.runequest.damage import Blow, blow_of
from tablehand.rules.runequest.grades import Chance, Check, given
from tablehand.rules.runequest.rounds import ACTIONS, COMBAT, attack_rank, can_quickdraw
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.skills import skill_chance
from tablehand.rules.runequest.weapons import Technique, WeaponKind
from tablehand.text import code, plural
from tablehand_cogs.runequest.actions import fighter_of, hindrance, take_action
from tablehand_cogs.runequest.arms import AllOutOption, Arms, Helpless, Value, WeaponName
from tablehand_cogs.runequest.common import check_line, experience_line, rq, with_lines
from tablehand_cogs.runequest.defence import Strike, meet
from tablehand_cogs.shared.common import Bonus, Penalty

MAX_SPLIT = 10
MAX_BLOWS = 25


@dataclass(frozen=True)
class Assault:
    """One character's attack action, before any roll. A split skill gives it several chances."""

    attacker: Sheet
    weapon: str | None
    chances: list[Chance]
    blow: Blow
    cost: int = 1
    helpless: bool = False
    draw: bool = False
    technique: Technique | None = None


def _split(chance: Chance, typed: str | None) -> list[Chance]:
    """One small number is how many attacks to make. Several are the shares themselves."""
    if typed is None:
        return [chance]
    numbers = [int(each) for each in re.findall(r"\d+", typed)]
    if re.search(r"[^\d\s,;/+%]", typed) or not 2 <= (numbers[0] if len(numbers) == 1 else len(numbers)) <= MAX_SPLIT:
        ways = f"{code('split:3')}, or their shares, as in {code('split:100,100,125')}"
        raise Refusal(f"Give from 2 to {MAX_SPLIT} attacks, as in {ways}.")
    shares = contest.even_split(chance.total, numbers[0]) if len(numbers) == 1 else numbers
    contest.require_fair_split(chance.total, shares)
    return [contest.share_of(chance, share) for share in shares]


def _draw_lines(assault: Assault, attack: Check) -> tuple[list[Line], bool]:
    """The attack's own roll is also the Quickdraw roll. Returns whether the draw cost no time."""
    sheet, lines, in_time = assault.attacker, [], False
    if can_quickdraw(sheet, assault.weapon):
        drawn = Check(chance=skill_chance(sheet, "quickdraw", sheet.skills["quickdraw"]), face=attack.face)
        lines = [check_line("Quickdraw", drawn, sheet), experience_line(sheet, "quickdraw", drawn.grade)]
        in_time = drawn.succeeded
    delay = 0 if in_time else COMBAT["draw_ranks"]
    timing = f"Drawing costs {plural(delay, 'rank')}" if delay else "Drawing costs no time"
    rank = attack_rank(sheet, assault.weapon) + delay
    return [*lines, veil(f"{timing}.", f"{timing}: the blow falls on strike rank {rank}.", sheet)], in_time


def _is_held_off(turn: Turn, assault: Assault, target: Sheet) -> bool:
    fighter, skill = fighter_of(turn, target), assault.chances[0].base
    return bool(fighter and not assault.blow.missile and skill < (fighter.tally.standoff or 0))


def carry_out(turn: Turn, assault: Assault, targets: list[Sheet]) -> list[Reply]:
    """Spend the action and roll each of its blows, one to a target."""
    attacker, replies = assault.attacker, []
    if any(target is attacker for target in targets):
        raise Refusal(f"{attacker.name} cannot attack themselves. Use {code('/rq damage')} for an accident.")
    blows = []
    for chance, target in zip(assault.chances, targets, strict=True):
        if _is_held_off(turn, assault, target):
            why = "It takes at least equal skill to get past a Standoff."
            replies.append(say(f"{target} holds {attacker} off", why, tone=Tone.BAD, facts={"outcome": "held_off"}))
        else:
            blows.append((chance, target))
    if not blows:
        return replies
    effort = take_action(turn, attacker, "attack", assault.cost)
    if not effort.made:
        return [effort.failure]
    for number, (chance, target) in enumerate(blows):
        rolled = chance.roll(turn.dice("attack", attacker))
        strike = Strike(
            attacker=attacker.id,
            weapon=assault.weapon,
            check=rolled,
            blow=assault.blow,
            helpless=assault.helpless or contest.is_helpless(target),
            technique=assault.technique,
        )
        reply = meet(turn, target, strike)
        if number == 0 and assault.draw:
            lines, in_time = _draw_lines(assault, rolled)
            reply = with_lines(reply, *lines).with_facts(quickdraw=in_time)
        replies.append(with_lines(reply, effort.line) if number == 0 else reply)
    return replies


def together(replies: list[Reply]) -> Reply:
    """Several blows as one reply, with those that came to nothing gathered in a line each."""
    if len(replies) == 1:
        return replies[0]
    idle = [each for each in replies if each.facts["outcome"] in ("missed", "dodged", "held_off", "unable")]
    told = [each for each in replies if not any(each is one for one in idle)]
    lines = [joined(part.title, *part.lines, between=" · ") for each in idle for part in each.parts]
    summary = say(f"No hit: {len(idle)} of {len(replies)}", *lines, tone=Tone.BAD) if idle else Reply()
    leading = next((each for each in replies if each.facts["outcome"] == "waiting"), replies[0])
    return replace(sum(told, summary), facts={**leading.facts, "attacks": [dict(each.facts) for each in replies]})


@rq.command("attack", hideable=True, acts=True, example="target:Broo value:60 damage:1d8+1 kind:slash")
def attack(
    turn: Turn,
    target: Annotated[list[Sheet], Several("Whom. Several blows go round a list in order")],
    weapon: WeaponName = None,
    bonus: Bonus = 0,
    penalty: Penalty = 0,
    helpless: Helpless = False,
    all_out: AllOutOption = None,
    split: Annotated[str | None, Text("Split a skill over 100: how many attacks, or their shares", 60)] = None,
    draw: Annotated[bool, Flag("Draw the weapon first, with Quickdraw if you have it")] = False,
    value: Value = None,
    damage: Annotated[str | None, Text("Weapon damage, such as 1d8+1", 40)] = None,
    kind: Annotated[WeaponKind | None, Choice("What its specials do")] = None,
    missile: Annotated[bool, Flag("It is shot, or a weapon on the sheet is thrown")] = False,
    thrown: Annotated[bool, Flag("It is thrown, with half the damage modifier")] = False,
    *,
    by: Annotated[list[Sheet], ActingTogether()],
) -> Reply:
    """Attack: the roll, the defence, the location, the damage and the wound.

    A group attacks in one command, and those of it who cannot act are passed over.
    """
    arms, cost = Arms(weapon, value, damage, kind, missile, thrown), ACTIONS if all_out else 1
    assaults, passed_over = [], []
    for attacker in by:
        if len(by) > 1 and (reason := hindrance(turn, attacker, cost) or arms.lack(turn, attacker)):
            passed_over.append(say(f"{attacker} {reason}", facts={"outcome": "unable"}))
            continue
        name, used = arms.of(turn, attacker)
        chance = contest.attack_chance(attacker, name, used.attack or 0, all_out=all_out == "skill")
        chances = _split(chance.plus(*given(bonus, penalty)), split)
        blow = blow_of(attacker, name, used, all_out=all_out == "damage")
        assaults.append(Assault(attacker, name, chances, blow, cost, helpless, draw))
    if not assaults:
        raise Refusal(f"None of them can attack now. See why with {code('/fight show')}.")
    blows = sum(len(assault.chances) for assault in assaults)
    if len(target) > blows + len(passed_over) or blows > MAX_BLOWS:
        counts = f"That is {plural(blows, 'blow')} at {plural(len(target), 'target')}"
        raise Refusal(f"{counts}. Each target needs a blow, and a command makes at most {MAX_BLOWS}.")
    targets = cycle(target)
    replies = [
        each for assault in assaults for each in carry_out(turn, assault, [next(targets) for _ in assault.chances])
    ]
    # Again leaves out `helpless` and `draw`: a first blow uses up both.
    same = {**vars(arms), "bonus": bonus, "penalty": penalty, "all_out": all_out, "split": split}
    same |= {"target": [ref(each) for each in target], "by": [ref(each) for each in by]}
    same |= {"visibility": turn.hidden and turn.visibility}
    options = {name: each for name, each in same.items() if each or (name == "value" and each is not None)}
    again = Button("Again", "rq attack", options)
    return together(replies + passed_over) + Reply(buttons=(again,))
