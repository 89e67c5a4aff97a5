"""Which limbs still work, and so what a character can wield and whether they can run."""

from tablehand import names
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.weapons import grip_of, is_a


def entangled_name(limb: str) -> str:
    """The name of the effect that holds a limb."""
    return f"{limb} entangled"


def impairment(sheet: Sheet, limb: str) -> str | None:
    """Why a limb is useless, in a word."""
    if limb in sheet.maimed:
        return sheet.maimed[limb]
    if sheet.hp_in(limb) <= 0:
        return "disabled"
    is_held = any(effect.name == entangled_name(limb) for effect in sheet.effects_of("entangled"))
    return "entangled" if is_held else None


def useless_leg(sheet: Sheet) -> str | None:
    return next((limb for limb in sheet.locations if is_a(limb, "leg") and impairment(sheet, limb)), None)


def weapon_and_off_arm(sheet: Sheet) -> tuple[str, str]:
    return ("left arm", "right arm") if sheet.left_handed != sheet.switched_hands else ("right arm", "left arm")


def arms_for(sheet: Sheet, weapon: str) -> list[str]:
    """The arms that hold a weapon or shield. A body with no such arm has some other way to use it."""
    main, off = weapon_and_off_arm(sheet)
    holding = {"one-handed": [main], "off-hand": [off], "two-handed": [main, off], "natural": []}
    return [arm for arm in holding[grip_of(weapon, sheet.weapons[weapon])] if arm in sheet.locations]


def useless_arm(sheet: Sheet, weapon: str) -> str | None:
    """The arm that keeps a weapon or shield from being used."""
    return next((arm for arm in arms_for(sheet, weapon) if impairment(sheet, arm)), None)


def switching_frees(sheet: Sheet, weapon: str) -> bool:
    """Whether a weapon in a useless arm would serve in the other."""
    others = [arm for arm in weapon_and_off_arm(sheet) if arm not in arms_for(sheet, weapon)]
    return any(arm in sheet.locations and not impairment(sheet, arm) for arm in others)


def places_named(sheet: Sheet, typed: str) -> list[str]:
    """One location, or all of a sort: "arms" is both."""
    if names.lookup(typed, sheet.locations) is None:
        sort = typed.lower().removesuffix("s")
        if several := [name for name in sheet.locations if name.endswith(f" {sort}")]:
            return several
    return [names.spelling(typed, sheet.locations, "hit location")]
