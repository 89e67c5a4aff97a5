"""Magic as a fight's rounds pass: the time that a casting takes, and spirits that outlive their master."""

from collections.abc import Sequence
from dataclasses import replace

from tablehand.engine.fight import current_fight
from tablehand.engine.reply import GMS, Line, Reply, Tone, player_of, say, veil
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.character import Effect
from tablehand.rules.runequest.magic import casting as rules
from tablehand.rules.runequest.magic.caster import Casting, Unfinished
from tablehand.rules.runequest.magic.effects import stop_maintaining
from tablehand.rules.runequest.magic.spells import title
from tablehand.rules.runequest.magic.spirits import rounds_held_after_death
from tablehand.rules.runequest.rounds import ACTIONS, Fighter
from tablehand.rules.runequest.settings import RuneQuestSettings
from tablehand.rules.runequest.sheet import Sheet
from tablehand.text import code, listing, plural
from tablehand_cogs.runequest.actions import actions_left, fighter_of, take_action
from tablehand_cogs.runequest.magic.common import spirits_of
from tablehand_cogs.runequest.magic.declaring import refuse_idle_options, require_castable
from tablehand_cogs.runequest.magic.release import release

_FADING_CONTROL = "fading control"


def _round(turn: Turn) -> int:
    fight = current_fight(turn)
    return fight.round if fight else 0


def _spells(casting: Casting) -> str:
    return listing(dict.fromkeys(title(each.spell) for each in casting.spells))


def begin(turn: Turn, caster: Sheet, casting: Casting, *, focus: bool = True) -> Reply:
    """Cast at once, or in a fight spend this round's actions on a spell that needs the next round's too."""
    refuse_idle_options(turn, caster, casting)
    require_castable(turn, caster, casting)
    if caster.unfinished:
        raise Refusal(
            f"{caster.name} is still casting {_spells(caster.unfinished.casting)}. See {code('/fight next')}."
        )
    in_fight, mp = fighter_of(turn, caster) is not None, rules.slowest(caster, casting)
    actions = rules.actions_to_cast(mp, turn.document(RuneQuestSettings).mp_per_action)
    now = max(min(actions, actions_left(turn, caster)), actions - ACTIONS, 1)
    effort = take_action(turn, caster, "cast that", now)
    if not effort.made:
        return effort.failure
    rank = rules.strike_rank(caster, mp, focus=focus)
    facts = {"actions": actions, "rank": rank}
    timing = (
        veil("", f"Takes {plural(actions, 'action')}, on strike rank {rank}.", caster)
        if in_fight or not focus
        else None
    )
    if not in_fight or now == actions:
        return release(turn, caster, casting, effort.line, timing).with_facts(**facts)
    caster.unfinished = Unfinished(casting=casting, actions=actions - now, round=_round(turn) + 1)
    return say(
        f"{caster} begins to cast {_spells(casting)}",
        effort.line,
        veil("", f"{mp} MP take {actions} actions.", caster),
        "It comes off on their turn next round, unless they are stunned or felled first.",
        tone=Tone.WAITING,
        facts=facts | {"outcome": "casting"},
    )


def _for_audience(caster: Sheet, casting: Casting, reply: Reply) -> Reply:
    """A casting that began in secret ends in secret, though the turn that ends it is public."""
    if not casting.secret:
        return reply
    told = GMS | player_of(caster)
    return replace(
        reply, parts=tuple(replace(part, audience=told) if part.audience.table else part for part in reply.parts)
    )


def _lose(caster: Sheet, why: Line = None) -> Reply:
    if caster.unfinished is None:
        return Reply()
    casting, caster.unfinished = caster.unfinished.casting, None
    lost = say(f"{caster}'s {_spells(casting)} comes to nothing", why, "Nothing is spent.", tone=Tone.BAD)
    return _for_audience(caster, casting, lost)


def start_round(turn: Turn, sheets: Sequence[Sheet]) -> None:
    for sheet in sheets:
        if sheet.unfinished:
            turn.document(Fighter, sheet.id).note(actions=sheet.unfinished.actions, acted=True)


def start_turn(turn: Turn, caster: Sheet) -> Reply:
    if caster.unfinished is None or caster.unfinished.round != _round(turn) or caster.hp <= 0:
        return Reply()
    casting = caster.unfinished.casting
    try:
        require_castable(turn, caster, casting)
    except Refusal as refusal:
        # Whoever moved the fight on may be a GM, whose refusals can tell of any sheet.
        return _lose(caster) + say(f"Why {caster}'s spell failed", str(refusal), to=GMS)
    caster.unfinished = None
    return _for_audience(caster, casting, release(turn, caster, casting))


def end_round(turn: Turn, sheets: Sequence[Sheet]) -> Reply:
    reply = Reply()
    for sheet in sheets:
        if sheet.unfinished and sheet.unfinished.round <= _round(turn):
            reply += _lose(sheet)
        if sheet.is_dead:
            stop_maintaining(sheet, turn.roster(Sheet).maybe)
            _loosen(turn, sheet)
    return reply


def leave_fight(sheet: Sheet) -> Reply:
    return _lose(sheet)


def _bound_to(turn: Turn, master: Sheet) -> list[Sheet]:
    return [each for each in spirits_of(turn, master) if each.tie and each.tie.kind == "bound"]


def _loosen(turn: Turn, master: Sheet) -> None:
    rounds = rounds_held_after_death(master)
    if rounds and not master.effects_of(_FADING_CONTROL) and _bound_to(turn, master):
        master.effects.append(Effect(name="Control of spirits", rounds=rounds, kind=_FADING_CONTROL, secret=True))


def tick(turn: Turn, sheet: Sheet, effect: Effect) -> Line:
    if effect.kind != _FADING_CONTROL or effect.rounds != 1 or not (freed := _bound_to(turn, sheet)):
        return None
    for spirit in freed:
        spirit.tie = None
    return f"{listing(freed)} {'breaks' if len(freed) == 1 else 'break'} free."


def before_deleting(turn: Turn, sheet: Sheet) -> None:
    roster = turn.roster(Sheet)
    stop_maintaining(sheet, roster.maybe)
    for caster in roster.where("maintained"):
        caster.maintained = [each for each in caster.maintained if each.target != sheet.id]
    for spirit in spirits_of(turn, sheet):
        spirit.tie = None
    for spirit in roster.where("possessing", sheet.id):
        spirit.possessing = None
