"""An attack that has been rolled, as it is kept while it waits for a defence or for its strike rank."""

from tablehand.rules.document import Stored
from tablehand.rules.runequest.grades import Check, Modifier
from tablehand.rules.runequest.tables import Technique, WeaponKind


class Blow(Stored):
    """All that the attacker brings to a hit."""

    dice: str
    kind: WeaponKind
    modifier: str = "0"
    extras: list[Modifier] = []
    boost_dice: int = 0
    missile: bool = False
    rapier: bool = False
    iron: bool = False


class Strike(Stored):
    attacker: str
    weapon: str | None = None
    check: Check
    blow: Blow
    helpless: bool = False
    technique: Technique | None = None
    round: int | None = None
    """The round that its defence belongs to, which is 0 outside a fight."""
