"""The second half of an attack: the target's choice, and what comes of it."""

from dataclasses import replace
from typing import Annotated

from tablehand.engine.options import Text
from tablehand.engine.prompt import prompt
from tablehand.engine.reply import Line, Reply, Tone, Veiled, say
from tablehand.engine.turn import Turn
from tablehand.kit.options import Bonus, Penalty
from tablehand.kit.wording import good_if
from tablehand.refusal import Refusal
from tablehand.rules.document import Stored
from tablehand.rules.supers import combat
from tablehand.rules.supers.combat import BLOCK, COUNTER, DODGE, STAY, TAKE_IT, Blow, Landing
from tablehand.rules.supers.roller import Effort, Roller, pool_for
from tablehand.rules.supers.sheet import Sheet
from tablehand.rules.supers.traits import IMPLIED
from tablehand.text import code, listing
from tablehand_cogs.supers import options as opt
from tablehand_cogs.supers.attempts import Attempt, attempt, unspent, why_foregone
from tablehand_cogs.supers.blows import Called, prepare
from tablehand_cogs.supers.efforts import NOTHING_ASKED, Asked, effort_for, has_secret_numbers, roller_for
from tablehand_cogs.supers.track import aftermath, health_facts, suffer, tell_victim

_AIMS = {"body": "", "weak": "at a weak spot", "tiny": "at a tiny spot"}
_VERDICTS = {True: "succeeds", False: "fails"}
_AVOIDS = {DODGE: "dodges", COUNTER: "fends off", BLOCK: "blocks"}


class Strike(Stored):
    """An attack that has been rolled."""

    attacker: str
    blow: Blow
    attempt: Attempt

    def lines(self, tn: int) -> list[Line]:
        blow = self.blow
        called = f"to “{blow.effect}”" if blow.effect else _AIMS[blow.aim]
        name = " ".join(filter(None, ("touch" if blow.touch else blow.name or "attack", called)))
        label = f"{name[0].upper()}{name[1:]}:"
        missed = self.attempt.roll.total < tn
        shown = f"{label} {'misses' if missed else 'reaches'} TN {tn}"
        return self.attempt.lines(label, f" against TN {tn}", shown, failed=missed)


def _title(attacker: Sheet, target: Sheet, blow: Blow, landing: Landing, choice: str) -> str:
    if landing.hit and blow.does_damage:
        return f"{attacker} hits {target}{aftermath(target, landing)}"
    return {
        "wide": f"{attacker} misses {target}",
        "covered": f"{target}'s cover stops {attacker}",
        "avoided": f"{target} {_AVOIDS.get(choice)} {attacker}",
        "through": f"{attacker}'s attack passes through {target}",
        "hit": f"{attacker} makes the called shot on {target}" if blow.effect else f"{attacker} touches {target}",
    }[landing.how]


def conclude(turn: Turn, target: Sheet, strike: Strike, choice: str, landing: Landing, *lines: Line) -> Reply:
    attacker, blow = turn.roster(Sheet).get(strike.attacker), strike.blow
    harm = suffer(blow, landing, target, secret_force=attacker.is_npc) if landing.hit and blow.does_damage else []
    outcome = "hit" if landing.hit else "missed"
    facts = {"outcome": outcome, "tn": landing.tn, "tier": landing.tier, "damage": landing.damage}
    return say(
        _title(attacker, target, blow, landing, choice),
        *strike.lines(landing.tn),
        *lines,
        *harm,
        tone=good_if(landing.hit),
        facts=facts | (health_facts(target) if landing.hit else {}),
    ) + tell_victim(turn, target, landing)


def undefended(turn: Turn, target: Sheet, strike: Strike, choice: str) -> Reply:
    landing = combat.resolve(strike.blow, roller_for(turn, target), strike.attempt.roll.total, choice)
    passive = f"{target} stays in cover." if choice == STAY and landing.hit else None
    return conclude(turn, target, strike, choice, landing, passive)


def defence_effort(
    roller: Roller, choice: str, asked: Asked, weapon: str | None, attacker: Sheet
) -> tuple[Blow | None, Effort]:
    """What a defence rolls, and the blow that a counter would land."""
    if choice == COUNTER:
        called = Called(weapon or combat.counter_weapon(roller.body)[0])
        blow, effort = prepare(roller, called, asked, attacker)
        if blow.weapon.ranged:
            raise Refusal(f"A counter is a melee blow, and {blow.name} is ranged. Name another with {code('with:')}.")
        return blow, effort
    if weapon:
        raise Refusal(f"A weapon is for a counter. Add {code('choice:Counter')}, or leave it out.")
    held = {"telekinesis": IMPLIED["telekinesis"]} if choice == BLOCK else {}
    return None, effort_for(roller, asked, replace(combat.DODGING, traits=held), attacker)


def _strike_back(turn: Turn, defender: Sheet, attacker: Sheet, blow: Blow, *, lands: bool) -> Reply:
    """A counter engages the two, whether or not its own blow lands."""
    landing = combat.land(blow, roller_for(turn, attacker)) if lands else Landing("wide", blow.tn)
    harm = suffer(blow, landing, attacker, secret_force=defender.is_npc) if landing.hit else []
    facts = {"countered": landing.hit, "counter_damage": landing.damage}
    engaged = "" if defender.out or attacker.out else f"{defender} and {attacker} are engaged"
    if engaged:
        defender.fighting = attacker.id
    if not landing.hit:
        return say(engaged, facts=facts) if engaged else Reply(facts=facts)
    title = f"{defender}'s {blow.name} hits {attacker}{aftermath(attacker, landing)}"
    return say(title, *harm, engaged and f"{engaged}.", tone=Tone.BAD, facts=facts)


@prompt("supers.defence", (DODGE, COUNTER, STAY, BLOCK, TAKE_IT))
def defend(
    turn: Turn,
    target: Sheet,
    strike: Strike,
    choice: str,
    reserve: opt.Reserve = 0,
    pool: opt.PoolName = None,
    traits: opt.Traits = None,
    with_: Annotated[
        str | None, Text("The weapon to counter with", 40, suggest=opt.from_actor(lambda each: each.body.weapons))
    ] = None,
    skill: opt.Skill = None,
    bonus: Bonus = 0,
    penalty: Penalty = 0,
) -> Reply:
    asked, possible = Asked(None, skill, reserve, pool, traits, 0, bonus, penalty), combat.defences(strike.blow, target)
    if choice in (STAY, TAKE_IT):
        if with_ or asked != NOTHING_ASKED:
            raise Refusal(f"There is no roll for those options to change. Choose {DODGE}, or leave them out.")
        return undefended(turn, target, strike, choice)
    if len(possible) == 1:
        # The target has gone Out, or changed phase, since the question was put.
        return undefended(turn, target, strike, possible[0])
    if choice not in possible:
        raise Refusal(f"{target.name} can no longer do that. The choices now are {listing(possible)}.")
    attacker, roller = turn.roster(Sheet).get(strike.attacker), roller_for(turn, target)
    counter, effort = defence_effort(roller, choice, asked, with_, attacker)
    if choice == DODGE and target.fighting == attacker.id:
        target.fighting = None
    attack, dice = strike.attempt.roll.total, pool_for(roller, effort)
    outright = combat.dodges_outright(strike.blow, choice, dice)
    if outright or dice.doomed:
        why = f"{choice}: {why_foregone(dice)}, so there is no roll.{unspent(effort)}"
        line = Veiled(f"{choice}: {_VERDICTS[outright]}", why) if has_secret_numbers(roller) else why
        landing = combat.resolve(strike.blow, roller, attack, choice, outright=outright)
        return conclude(turn, target, strike, choice, landing, line)
    defence = attempt(turn, "defence", roller, effort, dice)
    total = defence.roll.total
    verdict = _VERDICTS[total >= attack]
    lines = defence.lines(f"{choice}:", f", which {verdict}", f"{choice}: {verdict}", failed=total < attack)
    reply = conclude(turn, target, strike, choice, combat.resolve(strike.blow, roller, attack, choice, total), *lines)
    if counter:
        reply += _strike_back(turn, target, attacker, counter, lands=combat.counter_lands(attack, total))
    return reply


def meet(turn: Turn, attacker: Sheet, target: Sheet, strike: Strike) -> Reply:
    """Settle a rolled attack, or ask the target how they meet it."""
    blow = strike.blow
    choices = combat.defences(blow, target)
    if strike.attempt.roll.total < blow.tn or len(choices) == 1:
        return undefended(turn, target, strike, choices[0])
    raised = f"Tier {blow.force} if it lands." if blow.does_damage else ""
    cover = f"Staying in cover makes the TN {blow.tn + roller_for(turn, target).settings.cover}." * (STAY in choices)
    waiting = say(
        f"{attacker} attacks {target}",
        *strike.lines(blow.tn),
        f"{raised} {cover}".strip(),
        tone=Tone.WAITING,
        facts={"tn": blow.tn},
    )
    return defend.ask(turn, target, strike, waiting, choices=choices)
