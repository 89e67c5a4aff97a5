"""/summon save and forget: the kinds of creature that a summoner knows."""

from typing import Annotated

from tablehand import names
from tablehand.engine.character_options import typed_actor
from tablehand.engine.command import Group
from tablehand.engine.context import Context
from tablehand.engine.options import Text, Typing, Whole
from tablehand.engine.reply import Reply, say
from tablehand.engine.sheets import apply_items, stat_block
from tablehand.engine.turn import Turn
from tablehand.kit.wording import sheet_audience
from tablehand.refusal import Refusal
from tablehand.rules.items import within_limit
from tablehand.rules.tristat import summoning as rules
from tablehand.rules.tristat.creature_lists import checked_kind
from tablehand.rules.tristat.exorcism import make_extraplanar
from tablehand.rules.tristat.nouns import known_as
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet
from tablehand.rules.tristat.summoning import Bestiary, Kind
from tablehand.rules.tristat.tables import POWERS
from tablehand.text import bold, code, shorten
from tablehand_cogs.shared.characters import Stats
from tablehand_cogs.tristat import creatures as in_play
from tablehand_cogs.tristat.common import Actor
from tablehand_grammar.stat_block import parse_items

summon = Group("summon", "Tri-Stat summoning")

_LONGEST_ECHO = 200


def saved_kinds(context: Context, typing: Typing) -> list[str]:
    summoner = typed_actor(context, typing, Sheet)
    return list(context.document(Bestiary, summoner.id).kinds) if summoner else []


def _suggest_kind(context: Context, typing: Typing) -> list[str]:
    return names.suggestions(typing.text, saved_kinds(context, typing))


def require_summoner(sheet: Sheet) -> None:
    if not sheet.summoning:
        raise Refusal(f"{sheet.name} has no Summoning. A sheet gains it as {code('summoning 2')}.")


def require_within_cap(context: Context, kind: str, demon_cp: int | None) -> None:
    if demon_cp and demon_cp > (cap := context.document(TriStatSettings).demon_cp_cap):
        raise Refusal(f"A demon can cost at most {cap} CP, and {kind} costs {demon_cp}.")


def described(kind: Kind) -> str:
    demon = f" (demon, {kind.demon_cp} CP)" if kind.demon_cp else ""
    return f"{bold(kind.name)}{demon}: {shorten(', '.join([*kind.stats, *kind.skills]), _LONGEST_ECHO)}"


def _make_demon(model: Sheet, demon_cp: int | None) -> list[str]:
    make_extraplanar(model)
    remarks = [] if demon_cp else [f"Give {code('demon_cp:')} to have its cost checked against the cap."]
    if not model.exorcisable:
        remarks.append(f"A demon should be Exorcisable, so it counts as {POWERS['extraplanar_exorcisable']}.")
    return remarks


@summon.command("save", example="kind:imp stats:body 3, mind 4, soul 6, exorcisable 4 demon_cp:30")
def save_kind(
    turn: Turn,
    kind: Annotated[str, Text("What the kind is called", 100, suggest=_suggest_kind)],
    stats: Stats,
    demon_cp: Annotated[int | None, Whole("For a demon: the CP that it is built on", 1, 9_999)] = None,
    *,
    by: Actor,
) -> Reply:
    """Save a kind of creature, so that calling it brings its sheet."""
    require_summoner(by)
    bestiary = turn.document(Bestiary, by.id)
    name = known_as(kind.lower(), [*bestiary.kinds, *in_play.kinds_held(turn, by)]) or checked_kind(kind.lower())
    require_within_cap(turn, name, demon_cp)
    model = Sheet(id="", name=name)
    remarks = apply_items(turn, model, parse_items(stats))
    if Kind(name=name, demon_cp=demon_cp).is_demon:
        remarks += _make_demon(model, demon_cp)
    unskilled = stat_block(turn, model.model_copy(update={"skills": {}, "power_usage": 0}), current=False)
    skills = [item for item in stat_block(turn, model, current=False) if item not in unskilled]
    bestiary.kinds[name] = saved = Kind(name=name, stats=unskilled, skills=skills, demon_cp=demon_cp)
    within_limit(bestiary.kinds, rules.MAX_KINDS, "saved kinds")
    return say(f"{by} saves a kind: {name}", described(saved), *remarks, to=sheet_audience(by), facts={"kind": name})


@summon.command("forget", example="kind:imp")
def forget_kind(
    turn: Turn, kind: Annotated[str, Text("Which saved kind", 100, suggest=_suggest_kind)], *, by: Actor
) -> Reply:
    """Forget a saved kind of creature."""
    bestiary = turn.document(Bestiary, by.id)
    name = names.spelling(kind, bestiary.kinds, "saved kind")
    if name in in_play.kinds_held(turn, by):
        raise Refusal(f"{by.name} has called that kind. Use {code('/summon dismiss')} first.")
    del bestiary.kinds[name]
    return say(f"{by} forgets a kind: {name}", to=sheet_audience(by))
