"""A RuneQuest table's settings."""

from typing import ClassVar

from pydantic import Field

from tablehand.rules.document import Settings


class RuneQuestSettings(Settings):
    kind: ClassVar[str] = "runequest.settings"

    best_grade_damage: bool = Field(False, description="A hit never does less than a lower grade would have done")
    heal_restores_total: bool = Field(True, description="Mending a wound also gives back its share of total HP")
