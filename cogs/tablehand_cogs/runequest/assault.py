"""One character's attack action: getting past a Standoff, spending the action, drawing, and each roll."""

from dataclasses import dataclass

from tablehand.engine.reply import Line, Reply, Tone, say, veil
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.runequest import contest
from tablehand.rules.runequest.damage import Blow
from tablehand.rules.runequest.grades import Chance, Check
from tablehand.rules.runequest.rounds import COMBAT, attack_rank, can_quickdraw
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.skills import skill_chance
from tablehand.rules.runequest.weapons import Technique
from tablehand.text import code, plural
from tablehand_cogs.runequest.actions import fighter_of, take_action
from tablehand_cogs.runequest.common import check_line, experience_line, with_lines
from tablehand_cogs.runequest.defence import Strike, meet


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
