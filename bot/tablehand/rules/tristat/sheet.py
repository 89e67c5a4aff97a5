"""A Tri-Stat character."""

from typing import ClassVar, Literal

import tablehand_data
from tablehand.rules.tristat.combat.fighter import Fighter

CORE = tablehand_data.table("tristat", "core")

Stat = Literal["body", "mind", "soul"]
CheckValue = Literal["body", "mind", "soul", "acv", "dcv"]


class Sheet(Fighter):
    """A `set_` field overrides the value that would be derived from the stats."""

    not_copied: ClassVar[frozenset[str]] = Fighter.not_copied | {
        "hp_lost",
        "energy_lost",
        "body_lost",
        "mind_lost",
        "soul_lost",
    }

    body: int = 0
    mind: int = 0
    soul: int = 0
    set_acv: int | None = None
    set_dcv: int | None = None
    set_max_hp: int | None = None
    set_max_energy: int | None = None
    set_shock: int | None = None
    hp_lost: int = 0
    energy_lost: int = 0
    body_lost: int = 0
    mind_lost: int = 0
    soul_lost: int = 0
    armor: int = 0
    force_field: int = 0
    mind_control: int = 0
    mind_shield: int = 0
    power_usage: int = 0
    telepathy: int = 0
    telepathy_scope: list[str] = []
    exorcism: int = 0
    exorcisable: int = 0
    vulnerable_to_exorcism: bool = False
    summoning: int = 0
    summoning_slots: int = 0
    summoning_duration: bool = False
    summoning_concentration: int = 0
    gadgets: int = 0
    gadgets_carried: list[str] = []
    tags: list[str] = []
    skills: dict[str, int] = {}

    @property
    def acv(self) -> int:
        derived: int = (self.body + self.mind + self.soul) // CORE["acv_divisor"]
        return derived if self.set_acv is None else self.set_acv

    @property
    def dcv(self) -> int:
        return self.acv - CORE["dcv_below_acv"] if self.set_dcv is None else self.set_dcv

    @property
    def max_hp(self) -> int:
        return CORE["points_per_stat"] * (self.body + self.soul) if self.set_max_hp is None else self.set_max_hp

    @property
    def max_energy(self) -> int:
        return CORE["points_per_stat"] * (self.mind + self.soul) if self.set_max_energy is None else self.set_max_energy

    @property
    def shock(self) -> int:
        return self.body + self.soul if self.set_shock is None else self.set_shock

    @property
    def hp(self) -> int:
        return self.max_hp - self.hp_lost

    @property
    def energy(self) -> int:
        return self.max_energy - self.energy_lost

    @property
    def skill_levels(self) -> dict[str, int]:
        return self.skills | ({"power usage": self.power_usage} if self.power_usage else {})

    def check_value(self, name: CheckValue) -> int:
        """What a check of this kind must not exceed. A drained stat lowers its checks, and no derived value."""
        value: int = getattr(self, name)
        return value if name in ("acv", "dcv") else max(0, value - int(getattr(self, f"{name}_lost")))
