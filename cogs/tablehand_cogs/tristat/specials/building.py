"""/special build, price, add, remove, show, list and delete."""

from typing import Annotated

from tablehand import names
from tablehand.engine.character_options import Acting
from tablehand.engine.context import Context, View
from tablehand.engine.options import Text
from tablehand.engine.reply import CALLER, Reply, say
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.tristat.combat.fighter import Special, Taken, Way
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet
from tablehand.rules.tristat.specials.bill import bill_for, cost, find
from tablehand.rules.tristat.specials.features import BUILDS, feature_of
from tablehand.rules.tristat.specials.items import design, keep, revised
from tablehand.rules.tristat.specials.legality import require_legal
from tablehand.rules.tristat.specials.reading import read_features
from tablehand.text import bold, code, listing
from tablehand_cogs.shared.common import sheet_audience
from tablehand_cogs.tristat.combat.charging import readiness_words, require_unsummoned
from tablehand_cogs.tristat.common import Actor
from tablehand_cogs.tristat.specials.card import card, summary
from tablehand_cogs.tristat.specials.options import (
    LONGEST_LIST,
    Features,
    Follows,
    Level,
    Points,
    Saved,
    special,
    suggest_taken,
)

_DRAFT = "This design"


def _size(way: Way, points: int | None, level: int | None) -> int:
    per_level: int = BUILDS["points_per_level"]
    if (points is None) == (level is None):
        raise Refusal(f"Give either {code('points:')} or {code('level:')}. A level is {per_level} points.")
    total = points or (level or 0) * per_level
    if way == "slots" and total % per_level:
        raise Refusal(f"With slots, an attack is bought in whole levels of {per_level} points. Give {code('level:')}.")
    return total // per_level if way == "slots" else total


def _design(
    context: Context, name: str, points: int | None, level: int | None, features: str, follows: str | None
) -> Special:
    way = context.document(TriStatSettings).attack_builds
    return design(name, way, _size(way, points, level), read_features(features, way), follows)


def _repriced(before: list[Special], after: list[Special], changed: str) -> list[str]:
    """A new dearest attack makes the others secondary, and its loss makes one of them primary again."""
    was = {each.name: cost(each, before) for each in before if each.name != changed}
    moved = [
        f"{each.name} {cost(each, after)} CP" for each in after if was.get(each.name) not in (None, cost(each, after))
    ]
    return [f"Other attacks now cost: {listing(moved)}."] if moved else []


def _save(turn: Turn, sheet: Sheet, designed: Special) -> Reply:
    settings, before = turn.document(TriStatSettings), sheet.specials
    keep(sheet, settings, [designed])
    bill = bill_for(find(designed.name, sheet.specials), sheet.specials, settings)
    require_unsummoned(turn, sheet, bill.weapon)
    name = bill.special.name
    title = f"{sheet} {'builds' if len(sheet.specials) > len(before) else 'rebuilds'} {name}"
    return card(title, bill, sheet.specials, sheet, sheet_audience(sheet), *_repriced(before, sheet.specials, name))


@special.command("build", example="name:Rifle points:12 features:Auto-Fire 2, Hand-Held")
def build(
    turn: Turn,
    name: Annotated[str, Text("What it is called. A name in use is rebuilt", 60)],
    points: Points = None,
    level: Level = None,
    features: Features = "",
    follows: Follows = None,
    *,
    by: Actor,
) -> Reply:
    """Design a special attack, see its bill, and put it on the sheet."""
    return _save(turn, by, _design(turn, name, points, level, features, follows))


@special.command("price", needs="nothing", example="points:12 features:Area Effect 2, Burning 1")
async def price(
    view: View,
    points: Points = None,
    level: Level = None,
    features: Features = "",
    follows: Follows = None,
    by: Annotated[Sheet | None, Acting()] = None,
) -> Reply:
    """Price a design without saving it."""
    settings = view.document(TriStatSettings)
    arsenal = revised(by.specials if by else [], [_design(view, _DRAFT, points, level, features, follows)])
    draft = find(_DRAFT, arsenal)
    require_legal(arsenal, [draft], settings)
    return card("Priced, not saved", bill_for(draft, arsenal, settings), arsenal, by, CALLER)


def _is_replaced(taken: Taken, added: list[Taken], way: Way) -> bool:
    old = feature_of(taken, way)
    new = [feature_of(each, way) for each in added]
    return not old.repeats and any(each.name == old.name or (old.link and each.link) for each in new)


@special.command("add", example="name:Rifle features:Accurate 1")
def add(
    turn: Turn, name: Saved, features: Features = "", points: Points = None, level: Level = None, *, by: Actor
) -> Reply:
    """Add features to an attack, change their levels, or change its points."""
    saved = find(name, by.specials)
    added = read_features(features, saved.way)
    if not (added or points or level):
        raise Refusal(f"Give {code('features:')} to add, or new {code('points:')}.")
    kept = [taken for taken in saved.features if not _is_replaced(taken, added, saved.way)]
    size = _size(saved.way, points, level) if points or level else saved.size
    return _save(turn, by, design(saved.name, saved.way, size, [*kept, *added], saved.follows))


@special.command("remove", example="name:Rifle features:Hand-Held")
def remove(
    turn: Turn,
    name: Saved,
    features: Annotated[str, Text("Which features go", LONGEST_LIST, suggest=suggest_taken)],
    *,
    by: Actor,
) -> Reply:
    """Take features off an attack. Without its link, it stands alone."""
    saved = find(name, by.specials)
    held = [taken.name for taken in saved.features]
    gone = [names.spelling(each.name, held, f"feature of {saved.name}") for each in read_features(features, saved.way)]
    if not gone:
        raise Refusal(f"Name the features to take off {saved.name}.")
    kept = [taken for taken in saved.features if taken.name not in gone]
    follows = saved.follows if any(feature_of(taken, saved.way).link for taken in kept) else None
    return _save(turn, by, design(saved.name, saved.way, saved.size, kept, follows))


@special.command("show", example="name:Rifle")
async def show(view: View, name: Saved, *, by: Actor) -> Reply:
    """Show an attack's bill, and what it does."""
    bill = bill_for(find(name, by.specials), by.specials, view.document(TriStatSettings))
    return card(f"{by}'s {bill.special.name}", bill, by.specials, by, CALLER, readiness_words(view, by, bill.weapon))


@special.command("list")
async def list_specials(view: View, *, by: Actor) -> Reply:
    """List a character's special attacks."""
    bills = [bill_for(each, by.specials, view.document(TriStatSettings)) for each in by.specials]
    lines = [
        " · ".join(
            filter(
                None,
                (
                    f"• {bold(bill.special.name)}",
                    summary(bill, by.specials, by),
                    readiness_words(view, by, bill.weapon),
                ),
            )
        )
        for bill in bills
    ]
    total = sum(cost(each, by.specials) for each in by.specials)
    return say(
        f"{by}'s special attacks ({total} CP)" if bills else f"{by} has no special attacks",
        *lines or [f"Design one with {code('/special build')}."],
        to=CALLER,
        facts={"names": [each.name for each in by.specials], "cost": total},
    )


@special.command("delete", example="name:Rifle")
def delete(turn: Turn, name: Saved, *, by: Actor) -> Reply:
    """Take a special attack off the sheet."""
    before, gone = by.specials, find(name, by.specials).name
    keep(by, turn.document(TriStatSettings), [], [gone])
    return say(f"{by} gives up {gone}", *_repriced(before, by.specials, gone), to=sheet_audience(by))
