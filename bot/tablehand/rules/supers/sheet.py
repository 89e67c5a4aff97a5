"""A supers character."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from pydantic import Field, NonNegativeInt

import tablehand_data
from tablehand.rules.character import DEAD, Character
from tablehand.rules.document import Stored
from tablehand.rules.supers.abilities import Rating
from tablehand.rules.supers.weapons import Harm, Weapon

HEALTH = tablehand_data.table("supers", "health")
BACKGROUNDS = tablehand_data.table("supers", "backgrounds")
PENALTIES: list[int] = HEALTH["penalties"]
BOXES_PER_LEVEL: int = HEALTH["boxes_per_level"]
OUT_LEVEL = len(PENALTIES)
ALL_BOXES = BOXES_PER_LEVEL * (OUT_LEVEL + 1)
UNNAMED = "unnamed"
WILL = "will"

TELEKINESIS = "single point telekinesis"
DENSITY = "three phase density modulation"
INFECTION = "infectious personality"

Phase = Literal["normal", "dense", "massless"]


def health_level(boxes: int) -> int:
    """The level of the deepest marked box, counted from 0. Unhurt is the first level."""
    return max(0, boxes - 1) // BOXES_PER_LEVEL


class Infection(Stored):
    """What makes a character a mind clone. With `via`, it runs on that clone's timer and not its own."""

    source: str
    hours: NonNegativeInt
    hours_away: NonNegativeInt = 0
    near: bool = True
    via: str | None = None
    secret: bool = False

    @property
    def hours_left(self) -> int:
        return max(0, self.hours - self.hours_away)


class Sheet(Character):
    not_copied: ClassVar[frozenset[str]] = Character.not_copied | {
        *("boxes", "injuries", "pools_spent", "pull_spent", "allies_called", "in_cover", "fighting"),
        *("shaken", "unhinged", "sleepless", "quiet_nights", "strain", "debt_broken", "phase", "holding", "infection"),
    }

    abilities: dict[str, Rating] = {}
    skills: dict[str, int] = {}
    pools: dict[str, int] = {}
    traits: dict[str, str] = {}
    """Each with what it is about for this character, such as a profession or a master's name."""
    powers: list[str] = []
    weapons: dict[str, Weapon] = {}
    armor: int = 0
    armor_for: list[Harm] = []
    prefers_counter: bool = False
    """Counters in place of dodging, when nobody is asked."""
    wealth: int = 1
    housing: int = 1
    cult: int = 0
    allies: int = 0
    ally_names: list[str] = []
    pull: dict[str, int] = {}

    boxes: int = Field(0, ge=0, le=ALL_BOXES)
    injuries: list[str] = []
    pools_spent: dict[str, NonNegativeInt] = {}
    pull_spent: dict[str, NonNegativeInt] = {}
    allies_called: list[str] = []
    in_cover: bool = False
    fighting: str | None = None
    """Whom this character last countered."""
    shaken: bool = False
    """Has passed a Madness roll."""
    unhinged: bool = False
    """Has failed a Madness roll."""
    sleepless: bool = False
    quiet_nights: NonNegativeInt = 0
    """Nightmares rolls passed in a row."""
    strain: NonNegativeInt = 0
    """The penalty left by Spirit Possession and traits like it."""
    debt_broken: bool = False
    phase: Phase = "normal"
    holding: str = ""
    infection: Infection | None = None

    @property
    def penalty(self) -> int:
        return PENALTIES[min(health_level(self.boxes), OUT_LEVEL - 1)]

    @property
    def out(self) -> bool:
        return health_level(self.boxes) >= OUT_LEVEL

    @property
    def dead(self) -> bool:
        return self.out and len(self.injuries) > HEALTH["most_injuries_survived"]

    @property
    def pools_left(self) -> dict[str, int]:
        return {name: max(0, size - self.pools_spent.get(name, 0)) for name, size in self.pools.items()}

    @property
    def pull_left(self) -> dict[str, int]:
        return {name: max(0, size - self.pull_spent.get(name, 0)) for name, size in self.pull.items()}

    def implied(self) -> Sequence[str]:
        return [DEAD] * self.dead

    def has(self, trait: str) -> bool:
        """An injury that is named after a flaw is that flaw."""
        return trait in self.traits or trait in self.injuries

    def lose(self, trait: str) -> None:
        """What a trait has left on the character goes with it."""
        del self.traits[trait]
        if trait == "madness":
            self.shaken = self.unhinged = False
        elif trait == "nightmares":
            self.quiet_nights = 0
        elif trait == "blood debt":
            self.debt_broken = False
