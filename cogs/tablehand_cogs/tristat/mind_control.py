"""/mind control and task: taking a hold, and raising it."""

from typing import Annotated

from tablehand.engine.character_options import Several
from tablehand.engine.command import Group
from tablehand.engine.options import Text, Whole
from tablehand.engine.prompt import prompt
from tablehand.engine.reply import Line, Reply, Tone, per_target, say, veil
from tablehand.engine.turn import Turn
from tablehand.kit.options import Bonus, Penalty
from tablehand.refusal import Refusal
from tablehand.rules.document import Stored
from tablehand.rules.tristat import mind_control as rules
from tablehand.rules.tristat.checks import Check, Modifier, given
from tablehand.rules.tristat.combat.conditions import hindrances
from tablehand.rules.tristat.combat.fighter import MAX_LEVEL
from tablehand.rules.tristat.mind_control import Hold
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet
from tablehand.text import code
from tablehand_cogs.tristat.common import DEFENCES, Actor, check_line
from tablehand_cogs.tristat.secret_holds import end_hold, secret_order
from tablehand_cogs.tristat.shelter import require_unsheltered
from tablehand_cogs.tristat.system import scale_lines

mind = Group("mind", "Tri-Stat mind control")

Targets = Annotated[list[Sheet], Several("Whose mind: one or a list")]
Control = Annotated[int | None, Whole("The Control level. Leave out and a GM picks it", 1, MAX_LEVEL)]
Task = Annotated[str | None, Text("What they are to do", 300)]


class Order(Stored):
    """What a controller wants. With `seizing` it is the first attempt, and otherwise a task for minds already held."""

    controller: str
    targets: list[str]
    task: str | None = None
    seizing: bool
    modifiers: list[Modifier] = []


class Push(Stored):
    """An order at a Control level, against which a target may defend."""

    order: Order
    control: int
    defence_penalty: int
    attack: Check | None = None


def _terms(control: int, task: str | None) -> str:
    return f"Control {control}: “{task}”" if task else f"Control {control}"


@prompt("mind.defence", DEFENCES)
def defend(turn: Turn, target: Sheet, push: Push, choice: str, bonus: Bonus = 0, penalty: Penalty = 0) -> Reply:
    order, controller = push.order, turn.roster(Sheet).get(push.order.controller)
    hold, facts = turn.document(Hold, Hold.id_for(controller, target)), {"defence_penalty": push.defence_penalty}
    if not (order.seizing or hold.control):
        return say(f"{controller} no longer holds {target}", facts={"outcome": "broken", **facts})
    defence = None
    if choice == "Defend":
        settings = turn.document(TriStatSettings)
        defence = rules.roll_defence(
            turn.dice("defence", target), settings, target, push.defence_penalty, given(bonus, penalty)
        )
    lines: list[Line] = [
        _terms(push.control, order.task),
        check_line("Attack", push.attack, controller) if push.attack else None,
        check_line("Defence", defence, target, controller) if defence else f"{target} does not resist.",
    ]
    if defence and defence.succeeded:
        if order.seizing:
            return say(f"{target} resists {controller}", *lines, tone=Tone.BAD, facts={"outcome": "resisted", **facts})
        free = say(f"{target} breaks free of {controller}", *lines, tone=Tone.BAD, facts={"outcome": "broken", **facts})
        return free + end_hold(turn, controller, target)
    hold.control = max(hold.control, push.control)
    if not turn.hidden:
        hold.known_control = hold.control
    title = f"{controller} takes hold of {target}" if order.seizing else f"{controller} tightens the hold on {target}"
    held = say(title, *lines, tone=Tone.GOOD, facts={"outcome": "controlled", **facts})
    return held + secret_order(turn, hold, target, order.task)


def _push(turn: Turn, controller: Sheet, target: Sheet, push: Push) -> Reply:
    hindrance = f", at a penalty of {push.defence_penalty}" if push.defence_penalty else ", with no penalty"
    waiting = say(
        f"{controller} reaches for {target}'s mind" if push.order.seizing else f"{controller} presses {target} harder",
        _terms(push.control, push.order.task),
        check_line("Attack", push.attack, controller) if push.attack else None,
        veil(f"{target} may defend.", f"{target} may defend{hindrance}.", controller),
        tone=Tone.WAITING,
        facts={"defence_penalty": push.defence_penalty},
    )
    return defend.ask(turn, target, push, waiting)


def _overreach(controller: Sheet) -> Line:
    return veil(
        "That is too much to ask, so no roll is needed.",
        f"That is above Mind Control {controller.mind_control}, so no roll is needed.",
        controller,
    )


def _seize(turn: Turn, controller: Sheet, targets: list[Sheet], order: Order, control: int) -> Reply:
    penalty, terms = rules.defence_penalty(control, controller.mind_control), _terms(control, order.task)
    whom = str(targets[0]) if len(targets) == 1 else "them"

    def failure(title: str, why: Line, outcome: str) -> Reply:
        return say(title, terms, why, tone=Tone.BAD, facts={"outcome": outcome, "defence_penalty": penalty})

    if rules.is_beyond(control, controller.mind_control):
        return failure(f"{controller} cannot hold {whom}", _overreach(controller), "resisted")
    settings = turn.document(TriStatSettings)
    attack = rules.roll_attack(turn.dice("attack", controller), settings, controller, order.modifiers)
    if not attack.succeeded:
        return failure(f"{controller} fails to reach {whom}", check_line("Attack", attack, controller), "missed")
    push = Push(order=order, control=control, defence_penalty=penalty, attack=attack)
    return per_target([(target, _push(turn, controller, target, push)) for target in targets])


def _command(turn: Turn, controller: Sheet, target: Sheet, order: Order, control: int) -> Reply:
    hold = turn.document(Hold, Hold.id_for(controller, target))
    penalty, terms = rules.defence_penalty(control, controller.mind_control), _terms(control, order.task)
    facts = {"outcome": "broken", "defence_penalty": penalty}
    if not hold.control:
        return say(f"{controller} no longer holds {target}", facts=facts)
    if rules.is_beyond(control, controller.mind_control):
        why = _overreach(controller)
        free = say(f"{target} breaks free of {controller}", terms, why, tone=Tone.BAD, facts=facts)
        return free + end_hold(turn, controller, target)
    if control <= hold.control:
        obeyed = say(f"{target} obeys {controller}", terms, "Within the hold, so no roll.", tone=Tone.GOOD, facts=facts)
        return obeyed.with_facts(outcome="obeyed") + secret_order(turn, hold, target, order.task)
    return _push(turn, controller, target, Push(order=order, control=control, defence_penalty=penalty))


def _carry_out(turn: Turn, controller: Sheet, order: Order, control: int) -> Reply:
    targets = [turn.roster(Sheet).get(target) for target in order.targets]
    if order.seizing:
        return _seize(turn, controller, targets, order, control)
    return per_target([(target, _command(turn, controller, target, order, control)) for target in targets])


@prompt("mind.level", [f"Control {level}" for level in range(1, len(rules.SCALE) + 1)], for_gms=True)
def pick_level(
    turn: Turn,
    controller: Sheet,
    order: Order,
    choice: str,
    control: Annotated[int | None, Whole("A level above the scale", 1, MAX_LEVEL)] = None,
) -> Reply:
    return _carry_out(turn, controller, order, control or int(choice.split()[-1]))


def _give(turn: Turn, controller: Sheet, targets: list[Sheet], order: Order, control: int | None) -> Reply:
    if control:
        return _carry_out(turn, controller, order, control)
    if not order.task:
        raise Refusal(f"Give a {code('control:')} level, or a {code('task:')} for a GM to rate.")
    whom = ", ".join(map(str, targets))
    waiting = say(f"A GM rates {controller}'s task", f"{whom}: “{order.task}”", *scale_lines(), tone=Tone.WAITING)
    return pick_level.ask(turn, controller, order, waiting)


def require_controller(controller: Sheet, target: Sheet) -> None:
    if not controller.mind_control:
        raise Refusal(f"{controller.name} has no Mind Control. A sheet gains it as {code('mind control 3')}.")
    if target is controller:
        raise Refusal(f"{controller.name} cannot control their own mind.")


@mind.command("control", hideable=True, acts=True, example="target:Guard control:3 task:open the gate")
def seize(
    turn: Turn,
    target: Targets,
    control: Control = None,
    task: Task = None,
    bonus: Bonus = 0,
    penalty: Penalty = 0,
    *,
    by: Actor,
) -> Reply:
    """Try to take hold of a mind.

    One attack roll serves every target, and each defends alone. A hidden attempt sets up a secret hold.
    """
    for each in target:
        require_controller(by, each)
        require_unsheltered(turn, by, each)
        if turn.document(Hold, Hold.id_for(by, each)).control:
            raise Refusal(f"{by.name} holds {each.name} already, and needs no new attack. Use {code('/mind task')}.")
    modifiers = [*hindrances(by), *given(bonus, penalty)]
    order = Order(controller=by.id, targets=[each.id for each in target], task=task, seizing=True, modifiers=modifiers)
    return _give(turn, by, target, order, control)


@mind.command("task", hideable=True, acts=True, example="target:Guard control:4 task:hand over the key")
def give_task(turn: Turn, target: Targets, control: Control = None, task: Task = None, *, by: Actor) -> Reply:
    """Give a held mind a task. One above the hold's Control allows a new defence."""
    for each in target:
        hold = turn.document(Hold, Hold.id_for(by, each))
        if not hold.control:
            raise Refusal(f"{by.name} does not hold {each.name}. Take hold with {code('/mind control')}.")
        if not hold.known_control:
            turn.hide()
    order = Order(controller=by.id, targets=[each.id for each in target], task=task, seizing=False)
    return _give(turn, by, target, order, control)
