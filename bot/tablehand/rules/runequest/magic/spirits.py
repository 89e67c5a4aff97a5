"""Spirit combat, possession, and a master's hold on a spirit."""

from tablehand.dice.source import Dice
from tablehand.rules.runequest.grades import Chance
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.skills import resistance_chance
from tablehand.rules.runequest.tables import MAGIC


def attack_chance(attacker: Sheet, defender: Sheet, *, defended: bool, modifier: int = 0) -> Chance:
    """MP against MP. Someone who spends no action on defence resists with half."""
    return resistance_chance(attacker, attacker.mp, defender.mp if defended else defender.mp // 2, modifier)


def roll_drain(dice: Dice) -> int:
    return dice.roll(1, MAGIC.drain_die)[0]


def force_out(spirit: Sheet) -> None:
    """A cult's spirit of possession is lost to its cultist as well."""
    spirit.possessing = None
    if spirit.tie and spirit.tie.kind == "cult":
        spirit.tie = spirit.tie.model_copy(update={"lost": True})


def rounds_held_after_death(master: Sheet) -> int | None:
    """A shaman's spirits stay for a day, which outlasts any fight."""
    return None if "shaman" in master.roles else MAGIC.rounds_to_break_free
