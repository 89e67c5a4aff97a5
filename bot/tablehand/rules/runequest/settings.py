"""A RuneQuest table's settings."""

from typing import ClassVar, Literal

from pydantic import Field

from tablehand.rules.document import Settings


class RuneQuestSettings(Settings):
    kind: ClassVar[str] = "runequest.settings"

    best_grade_damage: bool = Field(False, description="A hit never does less than a lower grade would have done")
    heal_restores_total: bool = Field(True, description="Mending a wound also gives back its share of total HP")
    mp_per_action: int = Field(5, ge=1, le=20, description="The MP that a caster can put into a spell in one action")
    spirit_spell_rounding: Literal["up", "down"] = Field(
        "up", description="How POW ÷ 3 is rounded for the largest spirit spell"
    )
    pow_gain_from: int = Field(25, ge=1, le=99, description="A POW gain roll has 5% for each point of POW below this")
    weeks_per_season: int = Field(8, ge=1, le=52, description="The length of a season")
    seasons_per_year: int = Field(5, ge=1, le=12, description="The seasons before each Sacred Time")
