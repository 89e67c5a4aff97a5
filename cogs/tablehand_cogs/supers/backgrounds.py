"""/supers ally, pull and storyline."""

from typing import Annotated

from tablehand import names
from tablehand.engine.options import Text, Whole
from tablehand.engine.reply import Reply, say, veil
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.supers.current_items import MAX_PHRASE, MAX_POINTS, one_name
from tablehand.rules.supers.settings import SupersSettings
from tablehand.rules.supers.sheet import Sheet
from tablehand.text import code, listing, plural
from tablehand_cogs.supers import options as opt
from tablehand_cogs.supers.efforts import supply

Service = Annotated[str | None, Text("What is asked for")]


def _ally(sheet: Sheet, typed: str | None) -> str:
    called = set(map(names.key, sheet.allies_called))
    unnamed = [f"ally {number}" for number in range(len(sheet.ally_names) + 1, sheet.allies + 1)]
    free = [name for name in (*sheet.ally_names, *unnamed) if names.key(name) not in called]
    if not sheet.allies:
        raise Refusal(f"{sheet.name} has no allies. A sheet gains them as {code('allies 2 (Mara, Doc)')}.")
    if len(called) >= sheet.allies or (typed and names.key(typed) in called):
        raise Refusal(f"An ally helps once a storyline, and {sheet.name} has called on {listing(sheet.allies_called)}.")
    if typed is None:
        if len(free) > 1 and sheet.ally_names:
            raise Refusal(f"Say which ally with {code('name:')}: {listing(free, 'or')}.")
        return free[0]
    strangers = called - set(map(names.key, sheet.ally_names))
    is_new = len(strangers) < len(unnamed) and not names.near_miss(typed, sheet.ally_names)
    return one_name(typed) if is_new else names.spelling(typed, free, "ally to call on")


@opt.supers.command("ally", hideable=True, example="service:a safe house for the night")
def call_ally(
    turn: Turn,
    name: Annotated[
        str | None, Text("Which ally", MAX_PHRASE, suggest=opt.from_actor(lambda each: each.body.ally_names))
    ] = None,
    service: Service = None,
    *,
    by: opt.Actor,
) -> Reply:
    """Call on an ally for a service. Each helps once a storyline."""
    by.allies_called.append(ally := _ally(by, name))
    left = by.allies - len(by.allies_called)
    return say(
        f"{by} calls on {'an ally' if by.is_npc or not (name or by.ally_names) else ally}",
        service and f"“{service}”",
        veil("", f"{plural(left, 'ally', 'allies')} left this storyline. They may want a favour back.", by),
        facts={"allies_left": left},
    )


@opt.supers.command("pull", hideable=True, example="points:1 service:an unmarked van")
def spend_pull(
    turn: Turn,
    industry: opt.Industry = None,
    points: Annotated[int, Whole("How much the GM asks", 1, MAX_POINTS)] = 1,
    service: Service = None,
    *,
    by: opt.Actor,
) -> Reply:
    """Spend Pull with no roll, such as for rare or illegal equipment."""
    industry = supply(by, by.pull_left, industry, points, "Pull", "industry")
    by.pull_spent[industry] = by.pull_spent.get(industry, 0) + points
    left = by.pull_left[industry]
    return say(
        f"{by} calls in a favour",
        service and f"“{service}”",
        veil("", f"Spends {points} {industry} Pull ({left} left this storyline).", by),
        facts={"pull_left": left},
    )


def refill(turn: Turn, field: str) -> None:
    """Empty a record of what has been spent, on each sheet that has one."""
    for sheet in turn.roster(Sheet).where(field):
        getattr(sheet, field).clear()


@opt.supers.command("storyline", needs="gm")
def storyline(turn: Turn) -> Reply:
    """Begin a new storyline, which refreshes everyone's Pull and Allies."""
    reserves = turn.document(SupersSettings).reserves_refill == "storyline"
    for field in ("pull_spent", "allies_called", *["pools_spent"] * reserves):
        refill(turn, field)
    return say("A new storyline begins", f"{'Reserves, ' * reserves}Pull and Allies are fresh again.")
