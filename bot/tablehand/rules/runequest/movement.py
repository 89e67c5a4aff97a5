"""How far a character gets in a round, and whether a runner keeps their feet."""

from typing import Literal

from tablehand.rules.runequest.fatigue import slowed
from tablehand.rules.runequest.grades import Chance
from tablehand.rules.runequest.rounds import COMBAT
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.skills import characteristic_chance
from tablehand.rules.runequest.weapons import is_a

Pace = Literal["step", "move", "run"]


def distance(sheet: Sheet, pace: Pace, mount: Sheet | None = None) -> int:
    """In metres. What fatigue takes from a rider's move, it takes from the mount's too."""
    move = slowed(mount.move, sheet.fatigue) if mount else sheet.move
    return {"step": move // 4, "move": move // 2, "run": move * 2}[pace]


def footing_chance(sheet: Sheet) -> Chance:
    return characteristic_chance(sheet, "dex", COMBAT["run_dex_times"]).plus(("ENC", -sheet.enc))


def useless_leg(sheet: Sheet) -> str | None:
    """A leg that is disabled, maimed or entangled."""
    held = [effect.name for effect in sheet.effects_of("entangled")]
    legs = (location for location in sheet.locations if is_a(location, "leg"))
    return next(
        (leg for leg in legs if sheet.hp_in(leg) <= 0 or leg in sheet.maimed or f"{leg} entangled" in held), None
    )
