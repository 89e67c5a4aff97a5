"""Body shapes and their hit locations."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

import tablehand_data
from tablehand.rules.document import Stored
from tablehand.rules.runequest.characteristics import divide_up

LOCATION_DIE = 20
WHOLE_BODY = "all"

Part = Literal["limb", "trunk", "head"]
Positive = Annotated[int, Field(gt=0)]


class Location(Stored):
    melee: tuple[int, int]
    missile: tuple[int, int]
    share: tuple[Positive, Positive]
    """Its part of total hit points, as a fraction."""
    part: Part = "limb"

    def points(self, total_hp: int) -> int:
        """The Hit Point Chart, which this extends past 40."""
        return divide_up(total_hp * self.share[0], self.share[1])

    def covers(self, face: int, *, missile: bool) -> bool:
        lowest, highest = self.missile if missile else self.melee
        return lowest <= face <= highest


BODIES = {
    shape: {name: Location(**fields) for name, fields in locations.items()}
    for shape, locations in tablehand_data.table("runequest", "bodies").items()
}


def location_hit(locations: Mapping[str, Location], face: int, *, missile: bool) -> str:
    return next(name for name, location in locations.items() if location.covers(face, missile=missile))


def nearest_limb(locations: Mapping[str, Location], face: int) -> str | None:
    """The limb that a melee roll hits, or comes closest to."""
    limbs = {name: location.melee for name, location in locations.items() if location.part == "limb"}
    return min(limbs, key=lambda name: max(limbs[name][0] - face, face - limbs[name][1]), default=None)
