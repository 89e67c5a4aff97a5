"""/rq attack: one blow, a split skill, or a whole group's."""

import re
from dataclasses import replace
from itertools import cycle
from typing import Annotated

from tablehand.engine.character_options import ActingTogether, Several
from tablehand.engine.options import Choice, Flag, Text
from tablehand.engine.reply import Reply, Tone, joined, say
from tablehand.engine.turn import Turn
from tablehand.kit.options import Bonus, Penalty, again_button
from tablehand.refusal import Refusal
from tablehand.rules.runequest import contest
from tablehand.rules.runequest.damage import blow_of
from tablehand.rules.runequest.grades import Chance, given
from tablehand.rules.runequest.rounds import ACTIONS
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.tables import WeaponKind
from tablehand.text import code, plural
from tablehand_cogs.runequest.actions import hindrance
from tablehand_cogs.runequest.arms import AllOutOption, Arms, Helpless, Value, WeaponName
from tablehand_cogs.runequest.assault import Assault, carry_out
from tablehand_cogs.runequest.common import rq
from tablehand_cogs.runequest.late_blows import call_the_quicker

MAX_SPLIT = 10
MAX_BLOWS = 25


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


def _came_to_nothing(blow: Reply) -> bool:
    return blow.facts["outcome"] in ("missed", "dodged", "held_off", "unable") and blow.facts.get("grade") != "fumble"


def together(replies: list[Reply]) -> Reply:
    """Several blows as one reply, with those that came to nothing gathered in a line each."""
    if len(replies) == 1:
        return replies[0]
    idle = [each for each in replies if _came_to_nothing(each)]
    told = [each for each in replies if not _came_to_nothing(each)]
    lines = [joined(part.title, *part.lines, between=" · ") for each in idle for part in each.parts]
    summary = say(f"To no effect: {len(idle)} of {len(replies)}", *lines, tone=Tone.BAD) if idle else Reply()
    leading = next((each for each in replies if each.facts["outcome"] == "waiting"), replies[0])
    return replace(sum(told, summary), facts={**leading.facts, "attacks": [dict(each.facts) for each in replies]})


def _require_blows(blows: int, targets: int) -> None:
    if not targets <= blows <= MAX_BLOWS:
        counts = f"That is {plural(blows, 'blow')} at {plural(targets, 'target')}"
        raise Refusal(f"{counts}. Each target needs a blow, and a command makes at most {MAX_BLOWS}.")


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
    if draw and all_out:
        raise Refusal(f"An all-out attack comes last, with time enough to draw. Leave out {code('draw:')}.")
    arms, cost = Arms(weapon, value, damage, kind, missile, thrown), ACTIONS if all_out else 1
    targets, replies = cycle(target), []
    for attacker in by:
        if len(by) > 1 and (reason := hindrance(turn, attacker, cost) or arms.lack(turn, attacker)):
            # Their place in the list is used up, so the others keep their own targets.
            next(targets)
            replies.append(say(f"{attacker} {reason}", facts={"outcome": "unable"}))
            continue
        name, used = arms.of(turn, attacker)
        chance = contest.attack_chance(attacker, name, used.attack or 0, all_out=all_out == "skill")
        chances = _split(chance.plus(*given(bonus, penalty)), split)
        _require_blows(len(chances) * len(by), len(target))
        blow = blow_of(attacker, name, used, all_out=all_out == "damage")
        assault = Assault(attacker, name, chances, blow, bool(all_out), helpless, draw)
        replies += carry_out(turn, assault, [next(targets) for _ in chances])
    if all(reply.facts["outcome"] == "unable" for reply in replies):
        raise Refusal(f"None of them can attack now. See why with {code('/fight show')}.")
    # Again leaves out `helpless` and `draw`: a first blow uses up both.
    same = {**vars(arms), "bonus": bonus, "penalty": penalty, "all_out": all_out, "split": split}
    again = again_button(turn, "rq attack", by, target, **same)
    return call_the_quicker(turn, together(replies) + Reply(buttons=(again,)))
