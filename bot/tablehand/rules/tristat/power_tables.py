"""The figures behind a sheet's derived values and its powers."""

from typing import Literal

from tablehand.rules.document import Stored
from tablehand.rules.tables import rule_table

Fate = Literal["knocked_out", "banished", "destroyed"]


class Core(Stored):
    acv_divisor: int
    dcv_below_acv: int
    points_per_stat: int


class Mind(Stored):
    penalty_per_unused_level: int
    scale: list[str]
    defence_skills: list[str]


class Powers(Stored):
    probe_level: int
    energy_per_soul: int
    extraplanar_exorcisable: int
    highest_vulnerability: int
    concentration_without_duration: int
    concentration: list[str]
    gadget_cp_per_level: int
    fates: dict[int, Fate]


CORE = rule_table(Core, "tristat", "core")
MIND = rule_table(Mind, "tristat", "mind")
POWERS = rule_table(Powers, "tristat", "powers")
