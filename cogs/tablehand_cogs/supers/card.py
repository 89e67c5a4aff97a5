"""A supers sheet as /char show gives it."""

from collections.abc import Iterable, Mapping
from typing import Any

from tablehand.rules.supers.abilities import ABILITIES, Rating
from tablehand.rules.supers.sheet import BACKGROUNDS, Sheet
from tablehand.rules.supers.traits import TRAITS, highest_skill, nightmares_tn
from tablehand.rules.supers.weapons import weapon_details
from tablehand.text import bold, signed
from tablehand_cogs.supers.track import health_facts, injury_list, track


def _row(heading: str, things: Iterable[str]) -> str:
    listed = ", ".join(things)
    return f"{heading}: {listed}" if listed else ""


def _with(name: str, *details: str) -> str:
    return f"{name} ({', '.join(details)})" if any(details) else name


def _abilities(sheet: Sheet) -> dict[str, Rating]:
    return {**dict.fromkeys(ABILITIES, 0), **sheet.abilities}


def visible_states(sheet: Sheet) -> list[str]:
    """What anyone watching could tell."""
    states = ["in cover" * sheet.in_cover, sheet.phase * (sheet.phase != "normal")]
    return [state for state in (*states, sheet.holding and f"holding {sheet.holding}") if state]


def _states(sheet: Sheet) -> list[str]:
    madness, sleepless = signed(-TRAITS["madness_penalty"]), signed(-TRAITS["sleepless_penalty"])
    states = {
        f"shaken (Stability {madness})": sheet.shaken,
        f"unhinged (Stability -, other abilities {madness})": sheet.unhinged,
        f"sleepless (abilities {sleepless})": sheet.sleepless,
        f"strained (rolls {signed(-sheet.strain)})": sheet.strain,
        f"debt broken ({highest_skill(sheet) or 'highest skill'} {signed(-TRAITS['debt_penalty'])})": sheet.debt_broken,
        f"Nightmares TN {nightmares_tn(sheet)}": sheet.has("nightmares"),
        "prefers to counter": sheet.prefers_counter,
        "a mind clone": sheet.infection and not sheet.infection.secret,
    }
    return [*visible_states(sheet), *(state for state, applies in states.items() if applies)]


def _backgrounds(sheet: Sheet) -> list[str]:
    levels = {"wealth": sheet.wealth, "housing": sheet.housing} | ({"cult": sheet.cult} if sheet.cult else {})
    allies = _with(f"Allies {max(0, sheet.allies - len(sheet.allies_called))}/{sheet.allies}", *sheet.ally_names)
    return [
        *(_with(f"{name.title()} {level}", BACKGROUNDS[name][level]) for name, level in levels.items()),
        *[allies] * bool(sheet.allies),
        *(f"{name.title()} Pull {left}/{sheet.pull[name]}" for name, left in sheet.pull_left.items()),
    ]


def sheet_card(sheet: Sheet) -> list[str]:
    weapons = [_with(name, *weapon_details(name, weapon)) for name, weapon in sheet.weapons.items()]
    return [
        " · ".join(
            f"{name.title()} {bold(str(rating).replace('-', '−'))}" for name, rating in _abilities(sheet).items()
        ),
        track(sheet),
        _row("Injuries", [injury_list(sheet)]),
        _row("Reserves", (f"{name} {left}/{sheet.pools[name]}" for name, left in sheet.pools_left.items())),
        _row("Skills", (f"{name} {level}" for name, level in sheet.skills.items())),
        _row("Traits", (_with(name.title(), about) for name, about in sheet.traits.items())),
        _row("Powers", map(str.title, sheet.powers)),
        _row("Gear", [*weapons, *[_with(f"armour {sheet.armor}", *sheet.armor_for)] * bool(sheet.armor)]),
        _row("Backgrounds", _backgrounds(sheet)),
        _row("Now", _states(sheet)),
    ]


def _snake_case(values: Mapping[str, Any], ending: str = "") -> dict[str, Any]:
    return {f"{name}{ending}".replace(" ", "_"): value for name, value in values.items()}


def sheet_values(sheet: Sheet) -> dict[str, Any]:
    plain = ("armor", "wealth", "housing", "cult", "allies", "powers", "phase", "holding", "in_cover")
    lasting = ("shaken", "unhinged", "sleepless", "strain", "debt_broken")
    return {
        **_snake_case(sheet.skills),
        **_snake_case(_abilities(sheet)),
        **_snake_case(sheet.pools_left, "_pool"),
        **_snake_case(sheet.pull_left, "_pull"),
        **{field: getattr(sheet, field) for field in (*plain, *lasting)},
        **health_facts(sheet),
        "traits": list(sheet.traits),
        "nightmares_tn": nightmares_tn(sheet),
    }
