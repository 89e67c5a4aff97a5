"""One character's attack action: getting past a Standoff, spending the action, drawing, and each roll."""

from dataclasses import dataclass

from tablehand.engine.reply import Line, Reply, veil
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.runequest import contest
from tablehand.rules.runequest.grades import Chance, Check
from tablehand.rules.runequest.rounds import ACTIONS, LAST_RANK, attack_rank, can_quickdraw
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.skills import skill_chance
from tablehand.rules.runequest.strike import Blow, Strike
from tablehand.rules.runequest.tables import COMBAT, Technique
from tablehand.text import code, plural
from tablehand_cogs.runequest.actions import take_action
from tablehand_cogs.runequest.common import check_line, experience_line, with_lines
from tablehand_cogs.runequest.defence import held_off, meet
from tablehand_cogs.runequest.late_blows import meet_on_rank


@dataclass(frozen=True)
class Assault:
    """One character's attack action, before any roll. A split skill gives it several chances."""

    attacker: Sheet
    weapon: str | None
    chances: list[Chance]
    blow: Blow
    all_out: bool = False
    helpless: bool = False
    draw: bool = False
    technique: Technique | None = None


@dataclass(frozen=True)
class Timing:
    """`late_rank` is the strike rank of a blow that comes after the attacker's usual one."""

    late_rank: int | None = None
    lines: tuple[Line, ...] = ()
    quickdraw: bool = False


def _timing(assault: Assault, attack: Check) -> Timing:
    """The attack's own roll is also the Quickdraw roll."""
    sheet = assault.attacker
    if not assault.draw:
        return Timing(LAST_RANK if assault.all_out else None)
    rank, lines = attack_rank(sheet, assault.weapon), []
    if can_quickdraw(sheet, assault.weapon):
        drawn = Check(chance=skill_chance(sheet, "quickdraw", sheet.skills["quickdraw"]), face=attack.face)
        lines = [check_line("Quickdraw", drawn, sheet), experience_line(sheet, "quickdraw", drawn.grade)]
        if drawn.succeeded:
            return Timing(None, (*lines, _draw_line(sheet, "no time", rank)), quickdraw=True)
    rank += COMBAT.draw_ranks
    return Timing(rank, (*lines, _draw_line(sheet, plural(COMBAT.draw_ranks, "rank"), rank)))


def _draw_line(sheet: Sheet, cost: str, rank: int) -> Line:
    return veil(f"Drawing costs {cost}.", f"Drawing costs {cost}: strike rank {rank}.", sheet)


def _deliver(turn: Turn, assault: Assault, target: Sheet, rolled: Check, late_rank: int | None) -> Reply:
    strike = Strike(
        attacker=assault.attacker.id,
        weapon=assault.weapon,
        check=rolled,
        blow=assault.blow,
        helpless=assault.helpless or contest.is_helpless(target),
        technique=assault.technique,
    )
    return meet_on_rank(turn, assault.attacker, target, strike, late_rank) if late_rank else meet(turn, target, strike)


def carry_out(turn: Turn, assault: Assault, targets: list[Sheet]) -> list[Reply]:
    """Spend the action and roll each of its blows, one to a target."""
    attacker, replies = assault.attacker, []
    if any(target is attacker for target in targets):
        raise Refusal(f"{attacker.name} cannot attack themselves. Use {code('/rq damage')} for an accident.")
    blows = []
    for chance, target in zip(assault.chances, targets, strict=True):
        if barred := held_off(turn, attacker, target, chance, assault.blow):
            replies.append(barred)
        else:
            blows.append((chance, target))
    if not blows:
        return replies
    effort = take_action(turn, attacker, "attack", ACTIONS if assault.all_out else 1)
    if not effort.made:
        return [effort.failure]
    rolls = [(chance.roll(turn.dice("attack", attacker)), target) for chance, target in blows]
    timing = _timing(assault, rolls[0][0])
    first, *others = (_deliver(turn, assault, target, rolled, timing.late_rank) for rolled, target in rolls)
    first = with_lines(first, effort.line, *timing.lines)
    return [*replies, first.with_facts(quickdraw=timing.quickdraw) if assault.draw else first, *others]
