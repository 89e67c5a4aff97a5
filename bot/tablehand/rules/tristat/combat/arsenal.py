"""Which weapon an attack uses, and which attacks follow it."""

from tablehand import names
from tablehand.refusal import Refusal
from tablehand.rules.tristat.combat.fighter import Special
from tablehand.rules.tristat.combat.weapon import Style, Weapon, plain_weapon
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet
from tablehand.rules.tristat.specials.bill import bill_for, find
from tablehand.rules.tristat.specials.items import NONE, UNARMED
from tablehand.text import code, listing


def openers(sheet: Sheet) -> list[str]:
    """The special attacks that can begin an action."""
    return [special.name for special in sheet.specials if not special.follows]


def weapon_named(sheet: Sheet, settings: TriStatSettings, name: str) -> Weapon:
    return bill_for(find(name, sheet.specials), sheet.specials, settings).weapon


def _with_followers(sheet: Sheet, settings: TriStatSettings, special: Special, wanted: set[str] | None) -> Weapon:
    """Of several that follow in the same way only one can, which is the first unless another is wanted."""
    followers: dict[str, Weapon] = {}
    for each in sheet.specials:
        if each.follows == special.name and (wanted is None or each.name in wanted):
            weapon = _with_followers(sheet, settings, each, wanted)
            first = followers.setdefault(weapon.word("link"), weapon)
            if wanted and first is not weapon:
                raise Refusal(f"Only one of {first.name} and {weapon.name} can follow {special.name}. Choose one.")
    return weapon_named(sheet, settings, special.name).model_copy(update={"followers": list(followers.values())})


def _wanted(sheet: Sheet, settings: TriStatSettings, opener: Special, then: str) -> set[str]:
    """The attacks named, and those that lead to them."""
    wanted: set[str] = set()
    for name in [] if names.key(then) == NONE else filter(str.strip, then.split(",")):
        bill = bill_for(find(name.strip(), sheet.specials), sheet.specials, settings)
        if not bill.earlier or bill.earlier[0].special != opener:
            raise Refusal(f"{bill.special.name} does not follow {opener.name}.")
        wanted |= {each.special.name for each in (*bill.earlier, bill)}
    return wanted


def _special_meant(sheet: Sheet, name: str | None, damage: int | None) -> Special | None:
    saved = {special.name: special for special in sheet.specials}
    if damage is not None:
        if name and (close := names.near_miss(name, saved)):
            raise Refusal(f"{close} is a special attack with its own damage. Leave out {code('damage:')}.")
        return None
    if name is None:
        if sheet.damage or not (choices := openers(sheet)):
            return None
        if len(choices) > 1:
            raise Refusal(f"Say which {code('weapon:')} {sheet.name} uses: {listing([*choices, UNARMED], 'or')}.")
        return saved[choices[0]]
    if names.key(name) == UNARMED:
        return None
    if (special := names.lookup(name, saved)) is None:
        missing = names.not_found(name, saved, f"special attack of {sheet.name}'s")
        raise Refusal(f"{missing} For any other weapon, give its {code('damage:')}.")
    return special


def choose_weapon(
    sheet: Sheet, settings: TriStatSettings, name: str | None, damage: int | None, style: Style | None, then: str | None
) -> Weapon:
    """With nothing named it is the sheet's `damage`, else its only special attack, else bare hands."""
    if (special := _special_meant(sheet, name, damage)) is None:
        if then:
            raise Refusal(f"{code('then:')} picks what follows a special attack. Name one as {code('weapon:')}.")
        if damage is not None:
            return plain_weapon(name or "", damage, style or "ranged")
        return plain_weapon("", 0 if name else sheet.damage, style or ("melee" if name else sheet.damage_style))
    if style:
        raise Refusal(f"{special.name} has its own range. Leave out {code('style:')}.")
    if special.follows:
        opener = bill_for(special, sheet.specials, settings).earlier[0].special.name
        raise Refusal(
            f"{special.name} only follows {special.follows}. Use {code(f'weapon:{opener} then:{special.name}')}."
        )
    return _with_followers(sheet, settings, special, _wanted(sheet, settings, special, then) if then else None)
