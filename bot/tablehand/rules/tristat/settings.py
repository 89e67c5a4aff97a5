"""A Tri-Stat table's settings."""

from typing import ClassVar, Literal

from pydantic import Field

from tablehand.rules.document import Settings


class TriStatSettings(Settings):
    kind: ClassVar[str] = "tristat.settings"

    die: Literal[4, 6, 8, 10, 12, 20] = Field(10, description="The X of dX: the size of the two dice in every check")
    mind_shield_bonus: int = Field(
        1, ge=0, le=10, description="The bonus against mind control for each level of Mind Shield"
    )
