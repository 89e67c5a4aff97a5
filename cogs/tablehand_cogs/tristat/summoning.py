"""/summon call, dismiss and list."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from tablehand.engine.character_options import typed_actor
from tablehand.engine.context import Context, View
from tablehand.engine.options import Text, Typing, suggest_in_list
from tablehand.engine.reply import CALLER, Reply, Tone, say, veil
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.items import within_limit
from tablehand.rules.tristat import summoning as rules
from tablehand.rules.tristat.creature_lists import read_creatures
from tablehand.rules.tristat.exorcism import is_exorcised
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet
from tablehand.rules.tristat.summoning import Bestiary, Kind, Summons
from tablehand.text import code, listing, plural
from tablehand_cogs.tristat import creatures as in_play
from tablehand_cogs.tristat.bestiary import described, require_summoner, require_within_cap, saved_kinds, summon
from tablehand_cogs.tristat.common import Actor


def _suggest_call(context: Context, typing: Typing) -> list[str]:
    count = "".join(filter(str.isdigit, typing.text.rpartition(",")[2])) or "1"
    return suggest_in_list(typing.text, [f"{count} {kind}" for kind in saved_kinds(context, typing)])


def _suggest_creature(context: Context, typing: Typing) -> list[str]:
    summoner = typed_actor(context, typing, Sheet)
    creatures = in_play.creatures_of(context, summoner) if summoner else []
    return suggest_in_list(typing.text, [each.name for each in creatures])


def _counted(kinds: Iterable[str]) -> str:
    return listing(f"{kind} ×{count}" for kind, count in Counter(kinds).items())


def _slot_sum(kinds: list[Kind]) -> str:
    extra = rules.count_kinds(kinds) - 1
    return plural(len(kinds), "creature") + (f" + {plural(extra, 'extra kind')}" if extra > 0 else "")


def _concentration_line(summoner: Sheet) -> str:
    level = rules.concentration(summoner)
    return f"Concentration {level}: {rules.CONCENTRATION[level - 1]} while they stay." if level else ""


@summon.command("call", acts=True, example="creatures:3 fox, 1 badger")
def call(
    turn: Turn,
    creatures: Annotated[str, Text("Such as 3 fox, 1 badger", 400, suggest=_suggest_call)],
    *,
    by: Actor,
) -> Reply:
    """Call creatures, which are then yours to play.

    Each takes a slot, and so does each kind after the first. In a fight, those that this round cannot bring arrive on
    your later turns.
    """
    require_summoner(by)
    settings, bestiary = turn.document(TriStatSettings), turn.document(Bestiary, by.id)
    held, summons = in_play.kinds_held(turn, by), turn.document(Summons, by.id)
    called = read_creatures(creatures, bestiary.kinds, held)
    for kind in map(bestiary.kind_called, called):
        require_within_cap(turn, kind.name, kind.demon_cp)
    kinds = [bestiary.kind_called(name) for name in held + called]
    slots, used = rules.slots(settings, by), rules.slots_used(kinds)
    if used > slots:
        advice = f"That counts those called already: see {code('/summon list')}." if held else "Call fewer."
        raise Refusal(f"{_slot_sum(kinds)} would take {used} slots, and {by.name} has {slots}. {advice}")
    within_limit(kinds, rules.MAX_CREATURES, "creatures for one summoner")
    if (roster := turn.roster(Sheet)).active() is by:
        # Someone who played only the summoner has never had to choose, and now they would.
        roster.make_active(by, turn.caller.id)
    summons.coming += called
    per_round = rules.per_round(settings, by)
    rounds = rules.rounds_to_bring(in_play.brought_this_round(turn, by) + len(summons.coming), per_round)
    arrived = in_play.bring(turn, by)
    blank = [name for name in dict.fromkeys(called) if name not in bestiary.kinds]
    return say(
        f"{by} summons {_counted(called)}",
        f"Here: {listing(arrived)}." if arrived else None,
        f"On their way: {_counted(summons.coming)}." if summons.coming else None,
        veil(
            "",
            f"Slots {used}/{slots}: {_slot_sum(kinds)}. Takes {plural(rounds, 'round')}, at {per_round} a round.",
            by,
        ),
        veil("", _concentration_line(by), by),
        veil("", f"Blank sheets for {listing(blank)}: {code('/summon save')} keeps a kind.", by) if blank else None,
        tone=Tone.GOOD,
        facts={
            "slots": slots,
            "slots_used": used,
            "rounds": rounds,
            "names": [each.name for each in arrived],
            "coming": len(summons.coming),
            "concentration": rules.concentration(by),
        },
    )


def _slot_facts(context: Context, summoner: Sheet) -> dict[str, int]:
    kinds = list(map(context.document(Bestiary, summoner.id).kind_called, in_play.kinds_held(context, summoner)))
    return {"slots": rules.slots(context.document(TriStatSettings), summoner), "slots_used": rules.slots_used(kinds)}


@summon.command("dismiss", example="creatures:Fox 1")
def dismiss(
    turn: Turn,
    creatures: Annotated[
        str | None, Text("Names or kinds. Leave out for all", 1_200, suggest=_suggest_creature)
    ] = None,
    *,
    by: Actor,
) -> Reply:
    """Send summoned creatures away, and free their slots."""
    if creatures:
        gone = in_play.chosen(turn, by, creatures)
        in_play.send_away(turn, by, gone)
    elif turn.document(Summons, by.id).coming or in_play.creatures_of(turn, by):
        gone = in_play.send_all_away(turn, by)
    else:
        raise Refusal(f"{by.name} has no creatures to dismiss.")
    facts = _slot_facts(turn, by)
    return say(
        f"{by} dismisses {plural(len(gone), 'creature')}",
        listing(gone),
        veil("", "Slots {slots_used}/{slots}.".format(**facts), by),
        facts=facts,
    )


@summon.command("list", example="by:Seer")
async def list_creatures(view: View, *, by: Actor) -> Reply:
    """List your creatures, your slots and the kinds that you have saved."""
    require_summoner(by)
    facts, creatures = _slot_facts(view, by), in_play.creatures_of(view, by)
    exorcised = [each for each in creatures if is_exorcised(each)]
    here = [each for each in creatures if not is_exorcised(each)]
    coming, saved = view.document(Summons, by.id).coming, view.document(Bestiary, by.id).kinds
    return say(
        f"{by}'s creatures: {facts['slots_used']} of {plural(facts['slots'], 'slot')}",
        f"Here: {listing(here)}." if here else None,
        f"Exorcised, and taking no slot: {listing(exorcised)}." if exorcised else None,
        f"On their way: {_counted(coming)}." if coming else None,
        _concentration_line(by) if facts["slots_used"] else None,
        "Saved kinds:" if saved else f"No kind is saved. Add one with {code('/summon save')}.",
        *(f"• {described(kind)}" for kind in saved.values()),
        to=CALLER,
        facts={**facts, "names": [each.name for each in creatures], "kinds": list(saved)},
    )
