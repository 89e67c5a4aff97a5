"""/magic spirit-combat, possess, bind and spirit-heal."""

from typing import Annotated, Literal

from tablehand import names
from tablehand.engine.character_options import Someone
from tablehand.engine.options import Choice, Text, Whole
from tablehand.engine.prompt import prompt
from tablehand.engine.reply import Line, Reply, Tone, say
from tablehand.engine.turn import Turn
from tablehand.kit.options import Bonus, Penalty
from tablehand.kit.wording import good_if
from tablehand.refusal import Refusal
from tablehand.rules.document import Stored
from tablehand.rules.runequest.magic import spirits as rules
from tablehand.rules.runequest.magic.caster import Tie
from tablehand.rules.runequest.magic.casting import drain
from tablehand.rules.runequest.magic.enchantments import attunement
from tablehand.rules.runequest.magic.spells import MAX_POINTS
from tablehand.rules.runequest.sheet import Sheet
from tablehand.text import code
from tablehand_cogs.runequest.actions import fighter_of, hindrance, take_action
from tablehand_cogs.runequest.common import Actor, check_line, with_lines
from tablehand_cogs.runequest.magic.common import befuddle_line, held_enchantment, magic, mp_line, suggest_enchantment
from tablehand_cogs.runequest.magic.declaring import require_healable
from tablehand_cogs.runequest.magic.results import heal_lines
from tablehand_cogs.runequest.wounds import suggest_location

FIGHT_BACK, DEFEND, TAKE_IT = "Fight back", "Defend", "Take it"


class Assault(Stored):
    attacker: str
    modifier: int = 0


def _manages(turn: Turn, sheet: Sheet, action: str, *, defending: bool) -> bool:
    """Spend an action if there is one to spend."""
    if not sheet.mp or hindrance(turn, sheet, defending=defending):
        return False
    return take_action(turn, sheet, action, defending=defending).made


def _attack(
    turn: Turn, label: str, attacker: Sheet, defender: Sheet, *, defended: bool, modifier: int = 0
) -> tuple[int, list[Line]]:
    """What the attack will drain, and how it went."""
    check = rules.attack_chance(attacker, defender, defended=defended, modifier=modifier).roll(
        turn.dice(label, attacker)
    )
    lines = [
        None if defended or not defender.mp else f"{defender} does not defend, and resists with half their MP.",
        check_line(f"{attacker}'s attack", check, attacker, defender, graded=False),
    ]
    return rules.roll_drain(turn.dice("drain", attacker)) if check.succeeded else 0, lines


def _suffer(turn: Turn, sheet: Sheet, lost: int) -> list[Line]:
    drain(sheet, lost)
    lines = [mp_line(sheet)] if lost else []
    if sheet.mp:
        return lines
    if host := turn.roster(Sheet).maybe(sheet.possessing):
        rules.force_out(sheet)
        return [*lines, f"{sheet} is spent, and is forced out of {host}."]
    return [*lines, f"{sheet} is spent, and lies open to possession."]


@prompt("runequest.spirit-defence", (FIGHT_BACK, DEFEND, TAKE_IT))
def meet_spirit(turn: Turn, target: Sheet, assault: Assault, choice: str) -> Reply:
    """Both attacks are rolled before either drains anything."""
    attacker = turn.roster(Sheet).get(assault.attacker)
    defended = choice != TAKE_IT and _manages(turn, target, "defend", defending=True)
    drained, lines = _attack(turn, "attack", attacker, target, defended=defended, modifier=assault.modifier)
    suffered = 0
    if choice == FIGHT_BACK and _manages(turn, target, "fight back", defending=False):
        guarded = _manages(turn, attacker, "defend", defending=True)
        suffered, answer = _attack(turn, "defence", target, attacker, defended=guarded)
        lines += answer
    heading = f"{attacker} drains {drained} MP from {target}" if drained else f"{attacker} fails to drain {target}"
    return say(
        f"{heading}, and loses {suffered}" if suffered else heading,
        *lines,
        befuddle_line(target),
        *_suffer(turn, target, drained),
        *_suffer(turn, attacker, suffered),
        tone=good_if(drained > suffered) if drained != suffered else Tone.NEUTRAL,
        facts={"outcome": "exchanged" if target.mp else "spent", "drained": drained, "suffered": suffered},
    )


@magic.command("spirit-combat", hideable=True, acts=True, example="target:Broo")
def spirit_combat(
    turn: Turn,
    target: Annotated[Sheet, Someone("Whom to attack")],
    bonus: Bonus = 0,
    penalty: Penalty = 0,
    *,
    by: Actor,
) -> Reply:
    """Fight a round of spirit combat, MP against MP.

    In a fight, attacking and defending each take an action. A possessing spirit that is brought to 0 MP is forced out.
    """
    if target is by:
        raise Refusal(f"{by.name} cannot fight their own spirit. To force out a possessor, make it the target.")
    if not by.mp:
        raise Refusal(f"{by.name} has no MP to fight with. They come back with {code('/magic rest')}.")
    effort = take_action(turn, by, "attack")
    if not effort.made:
        return effort.failure
    waiting = say(
        f"{by} assails {target}'s spirit",
        "Defending takes one action, and fighting back both." if fighter_of(turn, target) else None,
        tone=Tone.WAITING,
    )
    return with_lines(
        meet_spirit.ask(turn, target, Assault(attacker=by.id, modifier=bonus - penalty), waiting), effort.line
    )


@magic.command("possess", hideable=True, acts=True, example="target:Broo")
def possess(
    turn: Turn, target: Annotated[Sheet | None, Someone("Whom. Leave out to quit the host")] = None, *, by: Actor
) -> Reply:
    """Possess someone who has no MP left, or leave a host."""
    roster = turn.roster(Sheet)
    if target is None:
        if (host := roster.maybe(by.possessing)) is None:
            raise Refusal(f"{by.name} possesses nobody. Name a {code('target:')}.")
        by.possessing = None
        return say(f"{by} leaves {host}", facts={"outcome": "left"})
    if target is by or by.possessing == target.id:
        raise Refusal(f"{by.name} is there already.")
    if not by.mp or (by.tie and by.tie.lost):
        raise Refusal(f"{by.name} is {'lost to its cultist' if by.mp else 'spent'}, and cannot possess anyone.")
    if roster.where("possessing", target.id):
        why, outcome = "Another spirit is there. Whether it rules or not, it must be forced out first.", "occupied"
    elif target.mp:
        why, outcome = f"They must first be brought to 0 MP, with {code('/magic spirit-combat')}.", "resisted"
    else:
        by.possessing = target.id
        return say(f"{by} possesses {target}", tone=Tone.GOOD, facts={"outcome": "possessed"})
    return say(f"{by} cannot enter {target}", why, tone=Tone.BAD, facts={"outcome": outcome})


def _put_in_binding(turn: Turn, master: Sheet, name: str, spirit: Sheet, tie: str) -> None:
    if tie != "bound" or master.enchantments[name].kind != "binding":
        raise Refusal(f"{code('item:')} names a binding enchantment, and goes with {code('tie:bound')}.")
    tuned = attunement(master, name)
    held = turn.roster(Sheet).maybe(tuned.holds)
    if held and held.tie and held is not spirit:
        raise Refusal(f"The {name} holds a being already. Free it first, with {code('tie:free')}.")
    master.attunements[name] = tuned.model_copy(update={"holds": spirit.id})


@magic.command("bind", hideable=True, example="target:Broo tie:bound")
def bind(
    turn: Turn,
    target: Annotated[Sheet, Someone("The spirit", "played")],
    tie: Annotated[Literal["allied", "bound", "cult", "familiar", "free"], Choice("Cult is a spirit of possession")],
    item: Annotated[str | None, Text("Bound: the binding that holds it", 40, suggest=suggest_enchantment)] = None,
    *,
    by: Actor,
) -> Reply:
    """Record whose a spirit or familiar is.

    Spells between a master and their spirits meet no resistance.
    """
    if item:
        _put_in_binding(turn, by, held_enchantment(by, item), target, tie)
    if tie == "free":
        if target.tie is None or target.tie.master != by.id:
            raise Refusal(f"{target.name} is not {by.name}'s to free. Name its master with {code('by:')}.")
        target.tie = None
        return say(f"{by} frees {target}")
    if target is by:
        raise Refusal(f"Name the spirit with {code('target:')}, and its master with {code('by:')}.")
    target.tie = Tie(master=by.id, kind=tie)
    return say(f"{target} is {by}'s {tie} spirit")


@magic.command("spirit-heal", hideable=True, acts=True, example="target:Broo points:3")
def spirit_heal(
    turn: Turn,
    target: Annotated[Sheet, Someone("Whom to heal")],
    points: Annotated[int, Whole("The MP to give, one for each hit point", 1, MAX_POINTS)],
    location: Annotated[str | None, Text("Which wound, if not the worst", 40, suggest=suggest_location)] = None,
    *,
    by: Actor,
) -> Reply:
    """Have a healing spirit give its MP to mend a wound."""
    if "healing spirit" not in by.roles:
        raise Refusal(
            f"{by.name} is no healing spirit. Name one with {code('by:')}; its sheet says {code('healing spirit')}."
        )
    if points > by.mp:
        raise Refusal(f"{by.name} has only {by.mp} MP. Use fewer points.")
    location = location and names.spelling(location, target.locations, "hit location")
    require_healable(turn, target, location, points)
    effort = take_action(turn, by, "heal")
    if not effort.made:
        return effort.failure
    drain(by, points)
    lines = heal_lines(turn, target, location, points)
    return say(f"{by} tends {target}", effort.line, *lines, mp_line(by), tone=Tone.GOOD, facts={"spent": points})
