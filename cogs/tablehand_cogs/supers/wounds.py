"""/supers damage, health and injury."""

from typing import Annotated

from tablehand import names
from tablehand.engine.character_options import Several, Someone
from tablehand.engine.options import Flag, Text, Whole
from tablehand.engine.reply import Reply, Tone, per_target, say
from tablehand.engine.turn import Turn
from tablehand.kit.wording import sheet_audience
from tablehand.refusal import Refusal
from tablehand.rules.items import within_limit
from tablehand.rules.supers import combat
from tablehand.rules.supers.current_items import MAX_INJURIES, MAX_PHRASE, one_name
from tablehand.rules.supers.health import FIRST_OUT_BOX
from tablehand.rules.supers.sheet import ALL_BOXES, UNNAMED, Sheet
from tablehand.rules.supers.traits import PRINTED, TraitBook
from tablehand.rules.supers.weapons import EXAMPLES
from tablehand.text import code
from tablehand_cogs.supers import options as opt
from tablehand_cogs.supers.blows import Called
from tablehand_cogs.supers.efforts import roller_for
from tablehand_cogs.supers.track import health_facts, injury_list, looks, suffer, tell_victim, track, track_line

_FLAWS = [name for name, trait in PRINTED.items() if trait.kind == "flaw"]


def _damage(turn: Turn, target: Sheet, blow: combat.Blow) -> Reply:
    landing = combat.land(blow, roller_for(turn, target))
    lines = suffer(blow, landing, target) if landing.hit else [f"It passes through {target}."]
    if not landing.damage:
        title, tone = f"{target} is unharmed", Tone.NEUTRAL
    elif target.out:
        title, tone = f"{target} is {looks(target)}", Tone.DIRE
    else:
        taken = "a hit" if target.is_npc else f"{landing.damage} damage"
        title, tone = f"{target} takes {taken}", Tone.BAD
    facts = {"tier": landing.tier, "damage": landing.damage, **health_facts(target)}
    return say(title, *lines, tone=tone, facts=facts) + tell_victim(turn, target, landing)


@opt.supers.command("damage", hideable=True, example="target:Wrecker weapon:grenade")
def damage(
    turn: Turn,
    target: Annotated[list[Sheet], Several("Who is hurt: one or a list", "played")],
    tier: opt.Tier = None,
    weapon: Annotated[str | None, Text("An example of a tier", 40, suggest=opt.among(EXAMPLES))] = None,
    kind: opt.HarmKind = None,
    armor: opt.Armor = None,
) -> Reply:
    """Deal damage with no roll, such as from a fall. Stamina+ and armour apply."""
    if not (tier or weapon):
        raise Refusal(f"Give a {code('tier:')}, or an example as {code('weapon:')}.")
    blow = Called(weapon, tier, kind=kind, armor=armor).blow({})
    return per_target([(each, _damage(turn, each, blow)) for each in target])


@opt.supers.command("health", needs="gm", hideable=True, example="target:Wrecker out:true")
def set_health(
    turn: Turn,
    target: Annotated[list[Sheet], Several("Whose: one or a list")],
    boxes: Annotated[int | None, Whole("How many boxes are marked", 0, ALL_BOXES)] = None,
    heal: Annotated[int | None, Whole("How many boxes to clear", 1, ALL_BOXES)] = None,
    out: Annotated[bool, Flag("Put them Out at once")] = False,
) -> Reply:
    """Set or clear health boxes, or put a mook Out. It gives no injury flaws."""
    if (boxes is not None) + bool(heal) + out != 1:
        raise Refusal(f"Give one of {code('boxes:')}, {code('heal:')} and {code('out:true')}.")
    for each in target:
        if out:
            each.boxes = max(each.boxes, FIRST_OUT_BOX)
        else:
            each.boxes = max(0, each.boxes - (heal or 0)) if boxes is None else boxes
    return say("Health", *map(track_line, target), facts=health_facts(target[0]))


@opt.supers.command("injury", needs="gm", example="target:Wrecker name:one arm")
def injury(
    turn: Turn,
    target: Annotated[Sheet, Someone("Who is injured")],
    name: Annotated[
        str | None,
        Text("Name an unnamed flaw, or add one", MAX_PHRASE, suggest=opt.among(_FLAWS)),
    ] = None,
    remove: Annotated[
        str | None,
        Text("The flaw that has mended", MAX_PHRASE, suggest=opt.from_actor(lambda each: each.body.injuries, "target")),
    ] = None,
) -> Reply:
    """Name, add or remove an injury flaw.

    One that is named after a trait, such as One Arm, works as that trait.
    """
    if not (name or remove):
        raise Refusal(f"Give a flaw's {code('name:')}, or one to {code('remove:')}.")
    if remove:
        target.injuries.remove(names.spelling(remove, target.injuries, f"injury flaw of {target.name}'s"))
    if name:
        if not remove and UNNAMED in target.injuries:
            target.injuries.remove(UNNAMED)
        traits = {trait: trait for trait in turn.document(TraitBook).everything}
        target.injuries.append(names.lookup(name, traits) or one_name(name.lower()))
        within_limit(target.injuries, MAX_INJURIES, "injury flaws")
    return say(
        f"{target}'s injury flaws",
        f"Now {injury_list(target) or 'none'}.",
        track(target),
        to=sheet_audience(target),
        facts=health_facts(target),
    )
