"""The health track: taking damage, and healing by the night."""

from tablehand.rules.supers.pool import Pool
from tablehand.rules.supers.roller import Effort, Roller
from tablehand.rules.supers.sheet import ALL_BOXES, BOXES_PER_LEVEL, HEALTH, OUT_LEVEL, UNNAMED, Sheet, health_level

FIRST_OUT_BOX = OUT_LEVEL * BOXES_PER_LEVEL + 1
CARING = Effort("intelligence", "medicine")


def wound(sheet: Sheet, damage: int) -> int:
    """Mark damage, and return the injury flaws that it brings: one for each level jumped, or one if already Out."""
    if not damage or sheet.dead:
        return 0
    if sheet.out:
        injuries = 1
    else:
        before, sheet.boxes = health_level(sheet.boxes), min(sheet.boxes + damage, ALL_BOXES)
        injuries = max(0, health_level(sheet.boxes) - before - 1)
    sheet.injuries += [UNNAMED] * injuries
    return injuries


def recovery_pool(patient: Roller) -> Pool:
    """One die and Stamina, with no penalty for the wounds."""
    stamina, sides = patient.rating(Effort("stamina")), patient.settings.recovery_die
    if not isinstance(stamina, int):
        return Pool(count=1, sides=sides, ability="Stamina", mark=stamina)
    modifiers = [("Stamina", stamina)] if stamina else []
    return Pool(count=1, sides=sides, modifiers=modifiers, explodes=patient.settings.dice_explode)


def nightly_healing(patient: Roller) -> int:
    """The boxes cleared by a night that heals at all."""
    usual: int = HEALTH["nightly_boxes_out" if patient.body.out else "nightly_boxes"]
    extra = patient.settings.fast_healer_boxes * patient.body.has("fast healer")
    extra += sum(trait.healing for trait in patient.traits.values())
    return max(0, min(patient.body.boxes, usual + extra))


def sleep_off(sheet: Sheet) -> bool:
    """End what lasts until a rest, and say whether there was anything."""
    troubled = bool(sheet.shaken or sheet.unhinged or sheet.sleepless or sheet.strain)
    sheet.shaken = sheet.unhinged = sheet.sleepless = False
    sheet.strain, sheet.fighting = 0, None
    return troubled
