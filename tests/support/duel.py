"""A tiny game that uses all of the engine, so that its tests depend on no real game's rules or wording.

`/stab` hits on a d6 of 4 or more, which costs 1 Energy. It is parried on a d6 of 4 or more, and does d8 damage less
armour. Damage of 6 or more also tells the target's player, in a note, that the blade was poisoned.
"""

from typing import Annotated

from tablehand.engine.character_options import Acting, Several
from tablehand.engine.command import command
from tablehand.engine.options import Whole
from tablehand.engine.prompt import prompt
from tablehand.engine.reply import per_target, player_of, say, veil
from tablehand.engine.turn import Turn
from tablehand.rules.document import Stored
from tablehand.rules.tristat.sheet import Sheet
from tablehand_cogs import catalogue


class Thrust(Stored):
    attacker: str


@prompt("duel.parry", ("Defend", "Take it"))
def parry(turn: Turn, target: Sheet, thrust: Thrust, choice: str, bonus: Annotated[int, Whole("Helps", 0, 5)] = 0):
    attacker = turn.roster(Sheet).get(thrust.attacker)
    if choice == "Defend" and turn.dice("defence", target).roll(1, 6)[0] + bonus >= 4:
        return say(f"{target} parries", facts={"outcome": "defended"})
    damage = max(0, turn.dice("damage", attacker).roll(1, 8)[0] - target.armor)
    target.hp_lost += damage
    reply = say(
        f"{attacker} stabs {target}",
        veil("It hurts.", f"Health {target.hp}", target),
        facts={"outcome": "hit", "damage": damage},
    )
    return reply + say("Poisoned", f"Strength {damage}", to=player_of(target)) if damage >= 6 else reply


@command("stab", hideable=True)
def stab(turn: Turn, target: Annotated[list[Sheet], Several("Whom")], *, by: Annotated[Sheet, Acting()]):
    if turn.dice("attack", by).roll(1, 6)[0] < 4:
        return say(f"{by} misses", facts={"outcome": "missed"})
    by.energy_lost += 1
    thrust = Thrust(attacker=by.id)
    return per_target([(each, parry.ask(turn, each, thrust, say(f"{by} lunges at {each}"))) for each in target])


def seat_duellists(table, monkeypatch):
    """Ana plays Ace, Ben plays Bull and Cy plays Cat. Guard is a hidden NPC. Everyone has 50 Health."""
    monkeypatch.setitem(catalogue().commands, stab.name, stab)
    monkeypatch.setitem(catalogue().prompts, parry.name, parry)
    stats = "body 5, mind 5, soul 5"
    table(f"/char new name:Guard stats:{stats}")
    for name, player, dr in (("Ace", "Ana", 3), ("Bull", "Ben", 1), ("Cat", "Cy", 0)):
        table(f"/char new name:{name} player:{player} stats:{stats}, dr {dr}")
    return table
