"""Body shapes and their hit locations."""

from collections.abc import Mapping

from tablehand.rules.runequest.tables import Location

LOCATION_DIE = 20
WHOLE_BODY = "all"


def location_hit(locations: Mapping[str, Location], face: int, *, missile: bool) -> str:
    return next(name for name, location in locations.items() if location.covers(face, missile=missile))


def nearest_limb(locations: Mapping[str, Location], face: int) -> str | None:
    """The limb that a melee roll hits, or comes closest to."""
    limbs = {name: location.melee for name, location in locations.items() if location.part == "limb"}
    return min(limbs, key=lambda name: max(limbs[name][0] - face, face - limbs[name][1]), default=None)
