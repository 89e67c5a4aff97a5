"""The health track in a reply, and what a blow does to it."""

from collections import Counter
from typing import Any

from tablehand.engine.reply import Line, Reply, Veiled, player_of, say, veil
from tablehand.engine.turn import Turn
from tablehand.rules.supers.combat import Blow, Landing
from tablehand.rules.supers.health import wound
from tablehand.rules.supers.sheet import ALL_BOXES, BOXES_PER_LEVEL, UNNAMED, Sheet, health_level
from tablehand.text import bold, code, listing, plural, signed
from tablehand_cogs.supers.attempts import terms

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
    boxes = "■" * sheet.boxes + "□" * (ALL_BOXES - sheet.boxes)
    drawn = " ".join(boxes[first : first + BOXES_PER_LEVEL] for first in range(0, ALL_BOXES, BOXES_PER_LEVEL))
    if sheet.penalty:
        drawn += f" {bold(looks(sheet) if sheet.out else signed(sheet.penalty))}"
    return f"{drawn} · {injury_count(len(sheet.injuries))}" if sheet.injuries else drawn


def injury_list(sheet: Sheet) -> str:
    counts = Counter(sheet.injuries).items()
    return listing(f"{count} {name}" if count > 1 or name == UNNAMED else name for name, count in counts)


def track_line(sheet: Sheet) -> Line:
    return veil(f"{sheet} is {looks(sheet)}.", f"{sheet} {track(sheet)}", sheet)


def health_facts(sheet: Sheet) -> dict[str, Any]:
    return {
        "boxes": sheet.boxes,
        "penalty": sheet.penalty,
        "injuries": len(sheet.injuries),
        "out": sheet.out,
        "dead": sheet.dead,
    }


def _tier_line(blow: Blow, landing: Landing, target: Sheet, *, secret_force: bool) -> Line:
    def sums(start: str) -> str:
        shifted = f"{start}{terms(landing.reductions)}"
        result = f"{landing.damage} damage" if landing.tier else "no damage"
        unchanged = shifted == f"Tier {landing.tier}"
        return f"{shifted}: {result}" if unchanged or not landing.tier else f"{shifted} → tier {landing.tier}: {result}"

    full = sums(f"Tier {blow.weapon.tier}{terms(blow.raises)}")
    if target.is_npc:
        return Veiled("", full)
    return Veiled(sums(f"Tier {blow.force}"), full) if secret_force else full


def suffer(blow: Blow, landing: Landing, target: Sheet, *, secret_force: bool = False) -> list[Line]:
    """Mark a hit's damage, and tell of it. With `secret_force`, an NPC's Strength+ may be in its tier."""
    was_out, injuries = target.out, wound(target, landing.damage)
    if target.out:
        target.fighting = None
    cause = "Already Out, so no boxes but" if was_out else "Levels skipped:"
    injured = f"{cause} {injury_count(injuries)}, for a GM to name with {code('/supers injury')}."
    return [
        _tier_line(blow, landing, target, secret_force=secret_force),
        veil("", injured, target) if injuries and not target.dead else None,
        track_line(target) if landing.damage else None,
    ]


def aftermath(target: Sheet, landing: Landing) -> str:
    """How a hit's title ends."""
    if not landing.damage:
        return ", to no effect"
    if target.out:
        return f", who is {looks(target)}"
    return "" if target.is_npc else f" for {landing.damage}"


def tell_victim(turn: Turn, target: Sheet, landing: Landing) -> Reply:
    """The table sees nothing of a hidden blow, so its victim's player is told, but not by whom."""
    if not (turn.hidden and landing.damage) or target.is_npc:
        return Reply()
    return say(f"{target} takes {landing.damage} damage", track(target), to=player_of(target))
