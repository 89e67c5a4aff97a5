"""/tristat escape and search: the checks that Tangle and Concealment call for."""

from typing import Annotated

from tablehand.engine.character_options import Someone
from tablehand.engine.reply import Reply, say
from tablehand.engine.turn import Turn
from tablehand.kit.options import Bonus, Penalty
from tablehand.kit.wording import good_if
from tablehand.refusal import Refusal
from tablehand.rules.conditions import lift
from tablehand.rules.tristat.checks import given, roll_check, skill_bonus
from tablehand.rules.tristat.combat.arsenal import weapon_named
from tablehand.rules.tristat.combat.conditions import TANGLED, helpless, hindrances
from tablehand.rules.tristat.combat.techniques import concealment_penalty
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet
from tablehand_cogs.tristat.combat.wording import roll_line
from tablehand_cogs.tristat.common import Actor, Skill, tristat


@tristat.command("escape", hideable=True, acts=True, example="bonus:1")
def escape(turn: Turn, skill: Skill = None, bonus: Bonus = 0, penalty: Penalty = 0, *, by: Actor) -> Reply:
    """Make a Body check to break out of a tangle."""
    if not by.effects_of(TANGLED):
        raise Refusal(f"{by.name} is not tangled.")
    if state := helpless(by):
        raise Refusal(f"{by.name} is {state}, and cannot struggle.")
    modifiers = [*skill_bonus(by, skill), *given(bonus, penalty), *hindrances(by)]
    die = turn.document(TriStatSettings).die
    check = roll_check(turn.dice("check", by), die, by.check_value("body"), "Body", modifiers)
    if check.succeeded:
        lift(by, lambda effect: effect.kind == TANGLED)
    return say(
        f"{by} {'breaks free' if check.succeeded else 'is still tangled'}",
        roll_line("Check", check, by),
        tone=good_if(check.succeeded),
        facts={"outcome": "escaped" if check.succeeded else "tangled"},
    )


@tristat.command("search", hideable=True, acts=True, example="target:Guard")
def search(
    turn: Turn,
    target: Annotated[Sheet, Someone("Who is searched")],
    skill: Skill = None,
    bonus: Bonus = 0,
    penalty: Penalty = 0,
    *,
    by: Actor,
) -> Reply:
    """Make a Mind check to find a hidden weapon, against Concealment and the weapon's size."""
    settings = turn.document(TriStatSettings)
    weapons = [weapon_named(target, settings, special.name) for special in target.specials]
    easiest = min((weapon["hiding"] for weapon in weapons if weapon.each("hiding")), default=0)
    hiding = {"Concealment": concealment_penalty(target, settings.die), "weapon": easiest}
    modifiers = [*skill_bonus(by, skill), *given(bonus, penalty), *hindrances(by), *hiding.items()]
    check = roll_check(turn.dice("check", by), settings.die, by.check_value("mind"), "Mind", modifiers)
    return say(
        f"{by} searches {target} {'thoroughly' if check.succeeded else 'and finds nothing'}",
        roll_line("Check", check, by, target, hiding),
        "The GM says what there is to find." if check.succeeded else None,
        tone=good_if(check.succeeded),
        facts={"outcome": check.outcome, "margin": check.margin},
    )
