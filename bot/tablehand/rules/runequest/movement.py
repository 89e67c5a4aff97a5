"""How far a character gets in a round, and whether a runner keeps their feet."""

from typing import Literal

from tablehand.rules.runequest.fatigue import slowed
from tablehand.rules.runequest.grades import Chance
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.skills import characteristic_chance
from tablehand.rules.runequest.tables import COMBAT

Pace = Literal["step", "move", "run"]


def distance(sheet: Sheet, pace: Pace, mount: Sheet | None = None) -> int:
    """In metres. What fatigue takes from a rider's move, it takes from the mount's too."""
    move = slowed(mount.move, sheet.fatigue) if mount else sheet.move
    return {"step": move // 4, "move": move // 2, "run": move * 2}[pace]


def footing_chance(sheet: Sheet) -> Chance:
    return characteristic_chance(sheet, "dex", COMBAT.run_dex_times).plus(("ENC", -sheet.enc))
