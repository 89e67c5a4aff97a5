"""/rq act: the actions that are not an attack, a defence or a spell."""

from typing import Annotated, Literal

from tablehand.engine.character_options import Someone
from tablehand.engine.options import Choice
from tablehand.engine.reply import Reply, Tone, Veiled, say
from tablehand.engine.turn import Turn
from tablehand.kit.wording import good_if
from tablehand.refusal import Refusal
from tablehand.rules.character import Effect
from tablehand.rules.runequest import limbs, movement
from tablehand.rules.runequest.movement import Pace
from tablehand.rules.runequest.rounds import ACTIONS, has_condition
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.skills import resistance_chance, skill_chance
from tablehand.text import code, listing
from tablehand_cogs.runequest.actions import fighter_of, take_action
from tablehand_cogs.runequest.common import TONES, VERDICTS, Actor, check_line, experience_line, rq, with_lines

MINOR_ACTIONS = ("step", "glance", "switch")
_VERBS = {"other": "act", "switch": "switch hands", "ready": "ready a weapon"}

Action = Literal["move", "run", "step", "look", "glance", "ready", "switch", "escape", "other"]


def _covering(metres: int, title: str, *movers: Sheet, tone: Tone = Tone.NEUTRAL) -> Reply:
    """How far an NPC gets would tell its move and its fatigue."""
    if any(mover.is_npc for mover in movers):
        return say(title, Veiled("", f"Up to {metres} m."), tone=tone, facts={"metres": metres})
    return say(f"{title} up to {metres} m", tone=tone, facts={"metres": metres})


def _go(turn: Turn, sheet: Sheet, pace: Pace, mount: Sheet | None) -> Reply:
    metres = movement.distance(sheet, pace, mount)
    if pace != "run" or mount:
        return _covering(metres, f"{sheet} {'rides' if mount else 'moves'}", sheet, *[mount] if mount else ())
    if leg := limbs.useless_leg(sheet):
        raise Refusal(f"{sheet.name} cannot run on that {leg}. Use {code('action:move')}.")
    if fighter := fighter_of(turn, sheet):
        fighter.note(ran=True)
    footing = movement.footing_chance(sheet).roll(turn.dice("check", sheet))
    if not (footing.succeeded or has_condition(sheet, "prone")):
        sheet.effects.append(Effect(name="prone"))
    if footing.succeeded:
        ran = _covering(metres, f"{sheet} runs", sheet, tone=Tone.GOOD)
    else:
        ran = say(f"{sheet} runs, and falls", tone=Tone.BAD, facts={"metres": metres})
    line = check_line(footing.chance.name, footing, sheet, graded=False)
    return with_lines(ran, line).with_facts(fell=not footing.succeeded)


def _scan(turn: Turn, sheet: Sheet, *, carefully: bool) -> Reply:
    if (percent := sheet.skills.get("scan")) is None:
        raise Refusal(f"{sheet.name} has no Scan. A sheet gains it as {code('scan 25%')}.")
    chance = skill_chance(sheet, "scan", percent, ("for a glance", 0 if carefully else percent // 2 - percent))
    rolled = chance.roll(turn.dice("check", sheet))
    return say(
        f"{sheet} {VERDICTS[rolled.grade]} (scan)",
        check_line("Scan", rolled, sheet),
        experience_line(sheet, "scan", rolled.grade),
        tone=TONES[rolled.grade],
        facts={"grade": rolled.grade, "chance": chance.total},
    )


def _ready(turn: Turn, sheet: Sheet) -> Reply:
    """Pull a weapon out of a wound, pick one up, or unsling a weapon or shield."""
    fighter = fighter_of(turn, sheet)
    if fighter and fighter.stuck:
        weapon, (victim_id, location) = fighter.stuck.popitem()
        if (victim := turn.roster(Sheet).maybe(victim_id)) and location in victim.impaled:
            victim.impaled.remove(location)
        return say(f"{sheet} pulls the {weapon} free")
    if fighter and fighter.dropped:
        return say(f"{sheet} picks up the {fighter.dropped.pop()}")
    return say(f"{sheet} readies a weapon or shield")


def _switch(sheet: Sheet) -> Reply:
    main, off = limbs.weapon_and_off_arm(sheet)
    if not {main, off} <= sheet.locations.keys():
        raise Refusal(f"{sheet.name} has no left and right arm to switch between.")
    sheet.switched_hands = not sheet.switched_hands
    return say(f"{sheet} switches hands", f"Weapons go to the {off}, and any shield to the {main}.")


def _escape(turn: Turn, sheet: Sheet) -> Reply:
    if not (holds := sheet.effects_of("entangled")):
        raise Refusal(f"{sheet.name} is not entangled.")
    hold, holder = holds[0], turn.roster(Sheet).maybe(holds[0].source)
    rolled = resistance_chance(sheet, sheet.characteristic("str"), hold.amount).roll(turn.dice("check", sheet))
    if rolled.succeeded:
        sheet.effects.remove(hold)
    left = [effect.name for effect in sheet.effects_of("entangled")]
    return say(
        f"{sheet} pulls free" if rolled.succeeded else f"{sheet} is still caught",
        check_line("STR against AP", rolled, sheet, *[holder] if holder else (), graded=False),
        f"Still {listing(left)}." if left and rolled.succeeded else None,
        tone=good_if(rolled.succeeded),
        facts={"success": rolled.succeeded},
    )


def _cost(turn: Turn, sheet: Sheet, action: Action) -> int:
    """One minor action a round is free, and another costs an action."""
    if action not in MINOR_ACTIONS:
        return ACTIONS if action == "run" else 1
    if (fighter := fighter_of(turn, sheet)) is None:
        return 0
    had_one = fighter.tally.minor
    fighter.note(minor=True)
    return int(had_one)


@rq.command("act", hideable=True, acts=True, example="action:run")
def act(
    turn: Turn,
    action: Annotated[Action, Choice("What you do. Step, glance and switch (hands) are minor actions")],
    mount: Annotated[Sheet | None, Someone("What you ride", "played")] = None,
    *,
    by: Actor,
) -> Reply:
    """Move, run, look around, ready a weapon, switch hands, escape an entangle, or do something else."""
    if mount and action not in ("move", "run", "step"):
        raise Refusal(f"{code('mount:')} is only for a move, a run or a step.")
    effort = take_action(turn, by, _VERBS.get(action, action), _cost(turn, by, action))
    if not effort.made:
        return effort.failure
    match action:
        case "move" | "run" | "step":
            reply = _go(turn, by, action, mount)
        case "look" | "glance":
            reply = _scan(turn, by, carefully=action == "look")
        case "ready":
            reply = _ready(turn, by)
        case "switch":
            reply = _switch(by)
        case "escape":
            reply = _escape(turn, by)
        case "other":
            reply = say(f"{by} takes an action", tone=Tone.NEUTRAL)
    return with_lines(reply, effort.line)
