"""The parts of the card that show how a character is now: the health track, and passing states."""

from collections import Counter
from typing import Any

from tablehand.rules.supers.sheet import ALL_BOXES, UNNAMED, Sheet, health_level
from tablehand.rules.supers.tables import HEALTH, TRAITS
from tablehand.rules.supers.traits import highest_skill, nightmares_tn
from tablehand.text import bold, listing, plural, signed

_LOOKS = ("bruised", "hurt", "badly hurt", "barely standing", "Out")


def looks(sheet: Sheet) -> str:
    """What anyone can see."""
    if sheet.dead:
        return "dead"
    return _LOOKS[health_level(sheet.boxes)] if sheet.boxes else "unhurt"


def injury_count(count: int) -> str:
    return plural(count, "injury flaw")


def track(sheet: Sheet) -> str:
    """Such as "■■■ ■□□ □□□ □□□ □□□ −1"."""
    boxes, level = "■" * sheet.boxes + "□" * (ALL_BOXES - sheet.boxes), HEALTH.boxes_per_level
    drawn = " ".join(boxes[first : first + level] for first in range(0, ALL_BOXES, level))
    if sheet.penalty:
        drawn += f" {bold(looks(sheet) if sheet.out else signed(sheet.penalty))}"
    return f"{drawn} · {injury_count(len(sheet.injuries))}" if sheet.injuries else drawn


def injury_list(sheet: Sheet) -> str:
    counts = Counter(sheet.injuries).items()
    return listing(f"{count} {name}" if count > 1 or name == UNNAMED else name for name, count in counts)


def health_facts(sheet: Sheet) -> dict[str, Any]:
    return {
        "boxes": sheet.boxes,
        "penalty": sheet.penalty,
        "injuries": len(sheet.injuries),
        "out": sheet.out,
        "dead": sheet.dead,
    }


def visible_states(sheet: Sheet) -> list[str]:
    """What anyone watching could tell."""
    seen = ["in cover" * sheet.in_cover, sheet.phase * (sheet.phase != "normal")]
    return [state for state in (*seen, sheet.holding and f"holding {sheet.holding}") if state]


def states(sheet: Sheet) -> list[str]:
    madness, sleepless = signed(-TRAITS.madness_penalty), signed(-TRAITS.sleepless_penalty)
    felt = {
        f"shaken (Stability {madness})": sheet.shaken,
        f"unhinged (Stability -, other abilities {madness})": sheet.unhinged,
        f"sleepless (abilities {sleepless})": sheet.sleepless,
        f"strained (rolls {signed(-sheet.strain)})": sheet.strain,
        f"debt broken ({highest_skill(sheet) or 'highest skill'} {signed(-TRAITS.debt_penalty)})": sheet.debt_broken,
        f"Nightmares TN {nightmares_tn(sheet)}": sheet.has("nightmares"),
        "prefers to counter": sheet.prefers_counter,
        "a mind clone": sheet.infection and not sheet.infection.secret,
    }
    return [*visible_states(sheet), *(state for state, applies in felt.items() if applies)]
