"""Telepathy: who can be scanned, and who notices."""

from typing import ClassVar

from pydantic import NonNegativeInt

from tablehand.dice.source import Dice
from tablehand.rules.document import Document
from tablehand.rules.tristat.checks import Check, Modifier, roll_check
from tablehand.rules.tristat.nouns import known_as
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet
from tablehand.rules.tristat.tables import POWERS

PROBE_LEVEL: int = POWERS["probe_level"]

_ANYONE = ("anyone", "everyone", "any", "all", "none")


class Probed(Document):
    """What a scanner's last good probe found. The mind may have changed since."""

    kind: ClassVar[str] = "tristat.probed"
    characters_in_id: ClassVar[int] = 2

    awareness: NonNegativeInt | None = None

    @staticmethod
    def id_for(scanner: Sheet, target: Sheet) -> str:
        return f"{scanner.id}:{target.id}"


def could_scan(scanner: Sheet, target: Sheet) -> bool:
    """A telepath with no scope reaches anyone, and one with a scope only those who have one of its tags."""
    scope = scanner.telepathy_scope
    reaches_anyone = not scope or any(known_as(word, _ANYONE) for word in scope)
    return scanner.telepathy > 0 and (reaches_anyone or any(known_as(tag, scope) for tag in target.tags))


def awareness(target: Sheet, scanner: Sheet) -> int:
    """Mind Shield, plus Telepathy against a scanner whom the target could scan back."""
    return target.mind_shield + (target.telepathy if could_scan(target, scanner) else 0)


def safe_level(scanner_maximum: int, awareness: int) -> int:
    """The strongest scan that goes unnoticed, which is 0 if none does."""
    return max(0, scanner_maximum - awareness)


def notices_scan(scan_level: int, scanner_maximum: int, awareness: int) -> bool:
    """A guarded mind notices any scan stronger than the scanner's maximum less its awareness."""
    return awareness > 0 and scan_level > safe_level(scanner_maximum, awareness)


def roll_probe(dice: Dice, settings: TriStatSettings, scanner: Sheet, modifiers: list[Modifier]) -> Check:
    modifiers = [("Power Usage", -scanner.power_usage), *modifiers]
    return roll_check(dice, settings.die, scanner.check_value("mind"), "Mind", modifiers)
