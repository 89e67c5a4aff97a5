"""/supers check."""

from dataclasses import replace
from typing import Annotated

from tablehand.engine.context import Context
from tablehand.engine.reply import Reply, say
from tablehand.engine.turn import Turn
from tablehand.kit.options import Bonus, Penalty
from tablehand.kit.wording import good_if
from tablehand.refusal import Refusal
from tablehand.rules.supers.abilities import MARKS, ROLL
from tablehand.rules.supers.roller import NO_PULL, Effort, Pull, Roller
from tablehand.rules.supers.settings import SupersSettings
from tablehand.rules.supers.sheet import Sheet
from tablehand.text import code
from tablehand_cogs.supers import options as opt
from tablehand_cogs.supers.attempts import make_check
from tablehand_cogs.supers.efforts import (
    Asked,
    effort_for,
    require_able,
    roller_for,
)
from tablehand_cogs.supers.steering import ActingOrSteering, steer


def checker(context: Context, by: Sheet | None, asked: Asked) -> tuple[Roller, Effort]:
    """With no character, a check is of plain numbers."""
    if by:
        roller = roller_for(context, by)
        return roller, effort_for(roller, asked, Effort())
    nobody = Sheet(id="", name=context.caller.name, player=context.caller.id)
    roller = Roller(nobody, nobody, {}, context.document(SupersSettings))
    effort = effort_for(roller, replace(asked, traits=None, pull=NO_PULL), Effort())
    named = [each for each in (effort.ability, effort.skill) if isinstance(each, str) and each not in ("", *MARKS)]
    if named or asked.pool or asked.traits or asked.pull != NO_PULL:
        numbers = code("ability:1 skill:2")
        raise Refusal(f"That needs a character: name one with {code('by:')}, or give plain numbers, as in {numbers}.")
    return roller, effort


def subject(effort: Effort) -> str:
    """Such as " (Dexterity + Brawl)"."""
    named = [each.title() for each in (effort.ability, effort.skill) if isinstance(each, str) and each[:1].isalpha()]
    return f" ({' + '.join(named)})" if named else ""


@opt.supers.command(
    "check", needs="nothing", hideable=True, acts=True, example="ability:dexterity skill:athletics tn:7"
)
def check(
    turn: Turn,
    ability: opt.Ability = None,
    skill: opt.Skill = None,
    tn: opt.Tn = ROLL["usual_tn"],
    reserve: opt.Reserve = 0,
    pool: opt.PoolName = None,
    traits: opt.Traits = None,
    pull: opt.Industry = None,
    pull_size: opt.PullSize = 0,
    pull_bonus: opt.PullBonus = 0,
    pull_dice: opt.PullDice = 0,
    dice: opt.ExtraDice = 0,
    bonus: Bonus = 0,
    penalty: Penalty = 0,
    by: Annotated[Sheet | None, ActingOrSteering()] = None,
) -> Reply:
    """Roll an ability and a skill against a TN.

    Numbers in place of the names need no sheet.
    """
    favours = Pull(pull or "", pull_size, pull_bonus, pull_dice)
    asked = Asked(ability, skill, reserve, pool, traits, dice, bonus, penalty, favours)
    steer(turn, by, asked)
    roller, effort = checker(turn, by, asked)
    require_able(roller.body)
    checked = make_check(turn, "check", roller, effort, tn)
    return say(
        f"{by or turn.caller.name} {'succeeds' if checked.success else 'fails'}{subject(effort)}",
        *checked.lines,
        tone=good_if(checked.success),
        facts=checked.facts,
    )
