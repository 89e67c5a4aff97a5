"""A hit lands: the damage roll, the barriers, and the loss of Health."""

from collections import Counter
from dataclasses import dataclass

from tablehand.engine.reply import Line, joined, veil
from tablehand.engine.turn import Turn
from tablehand.rules.tristat.checks import opposed_winner
from tablehand.rules.tristat.combat import damage as rules
from tablehand.rules.tristat.combat.damage import Blow, Impact
from tablehand.rules.tristat.combat.fighter import Pool
from tablehand.rules.tristat.combat.strike import Strike, roll_tug
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet
from tablehand_cogs.tristat.combat.afflictions import Landing
from tablehand_cogs.tristat.combat.wording import change_line, roll_line

_TUGS = {"trip": "tripped", "disarm": "disarmed"}


@dataclass(frozen=True)
class Harm:
    lines: list[Line]
    health_lost: int = 0


def _roll_percentage(turn: Turn, attacker: Sheet, strike: Strike) -> tuple[int, str]:
    settings = turn.document(TriStatSettings)
    if not (settings.damage_roll and rules.needs_percentage(strike)):
        return 100, "Damage"
    first, second = turn.dice("damage", attacker).roll(2, settings.die)
    return rules.percentage(settings.die, first + second), f"Damage 2d{settings.die} ({first}, {second})"


def _blow_text(blow: Blow, count: int) -> str:
    share = f"{blow.percent // 100} × " if blow.percent > 100 else f"{blow.percent}% of "
    extras = {"ACV": blow.acv, "vampiric": blow.vampiric, "enveloping": blow.enveloping}
    added = "".join(f" + {amount} {reason}" for reason, amount in extras.items() if amount)
    total = blow.basic + blow.vampiric + blow.enveloping
    return f"{share}{blow.maximum}{added} = {total}" + f", {count} times" * (count > 1)


def _barrier_text(blows: list[Blow], impacts: list[Impact]) -> str:
    stopped = {
        "Does not harm": sum(each.spared for each in impacts),
        "force field": sum(each.field for each in impacts),
        "armor": sum(each.armor for each in impacts),
    }
    targeted = sum(blow.targeted for blow in blows)
    pieces = [f"Targeted adds {targeted}"] * bool(targeted)
    text = ", ".join([*pieces, *(f"{name} stops {amount}" for name, amount in stopped.items() if amount)])
    return text[:1].upper() + text[1:]


def _tug(turn: Turn, attacker: Sheet, target: Sheet, feat: str) -> list[Line]:
    """An opposed Body check settles a trip or a disarm."""
    settings = turn.document(TriStatSettings)
    pull = roll_tug(turn.dice("check", attacker), settings, attacker, balancing=False)
    hold = roll_tug(turn.dice("save", target), settings, target, balancing=feat == "trip")
    verdict = f"{target} is {'not ' * (opposed_winner(pull, hold) != 1)}{_TUGS[feat]}, and takes no damage"
    return [roll_line("Pull", pull, attacker), roll_line("Resistance", hold, target), verdict]


def land(turn: Turn, attacker: Sheet, target: Sheet, strike: Strike) -> Harm:
    weapon = rules.against(strike.swing.weapon, target, attacker)
    if feat := weapon.word("feat"):
        return Harm(_tug(turn, attacker, target, feat) if feat in _TUGS else ["It does no damage."])
    if rules.is_immune(weapon, target):
        return Harm([f"It has no effect on {target}."])
    percent, rolled = _roll_percentage(turn, attacker, strike)
    blows, negated = rules.blows(strike, weapon, attacker, percent), rules.spared(weapon, target, attacker)
    impacts = [rules.impact(blow, weapon, target, negated) for blow in blows]
    working = f"{rolled}: {'; '.join(_blow_text(blow, count) for blow, count in Counter(blows).items())}"
    barriers = _barrier_text(blows, impacts)
    landing = Landing(turn, attacker, target, weapon)
    pools: list[Pool] = ["hp"] if not weapon["mental"] else ["energy", "hp"] if weapon["mental_health"] else ["energy"]
    losses = {pool: landing.take(pool, sum(each.through for each in impacts)) for pool in pools}
    lines = [
        joined(veil("", working, attacker), veil("", barriers, attacker, target) if barriers else None, between=" · "),
        *(change_line(target, pool, -amount) for pool, amount in losses.items()),
    ]
    if weapon["mental"]:
        return Harm([*lines, "Anything else that it does holds only in the mind."], losses.get("hp", 0))
    wholly_spared = negated and not any(each.field or each.armor or each.through for each in impacts)
    return Harm(lines if wholly_spared else [*lines, *landing.afflict(blows, impacts)], losses["hp"])
