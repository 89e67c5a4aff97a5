"""A defence against a blow, and where a line goes after it."""

from collections.abc import Mapping, Sequence

from tablehand.rules.play import Play
from tablehand.rules.tristat.checks import Check, Modifier
from tablehand.rules.tristat.combat.damage import against
from tablehand.rules.tristat.combat.fighter import Clock
from tablehand.rules.tristat.combat.hit import FEINT, Hit, line_has_left
from tablehand.rules.tristat.combat.strike import Strike, roll_defence
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet


def defend(
    play: Play,
    clock: Clock,
    target: Sheet,
    strike: Strike,
    skill: str | None,
    situations: Mapping[str, int],
    modifiers: Sequence[Modifier],
) -> Check:
    """It counts against the round of its attack. A feint that gets through costs a second defence."""
    attacker, round = play.roster(Sheet).get(strike.swing.attacker), strike.round or clock.now()
    swing = strike.swing.model_copy(update={"weapon": against(strike.swing.weapon, target, attacker)})
    settings, dice = play.document(TriStatSettings), play.dice("defence", target)
    check = roll_defence(dice, settings, target, swing, round, situations, modifiers, skill)
    for _ in range(1 + (swing.weapon.word("feat") == FEINT and not check.succeeded)):
        target.defences_made = target.defences_made.raised(round)
    return check


def onward(strike: Strike, hit: Hit | None) -> Strike | None:
    """A line as it meets its next target, unless a barrier has stopped it or it has dealt all that it can."""
    dealt = strike.dealt + (hit.health_lost if hit else 0)
    further = strike.model_copy(update={"primary": False, "beyond": strike.beyond[1:], "dealt": dealt})
    left = line_has_left(further)
    return None if (hit and hit.was_stopped) or (left is not None and left <= 0) else further
