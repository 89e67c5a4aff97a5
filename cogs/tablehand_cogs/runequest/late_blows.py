"""Blows that fall after their attacker's turn: a slow draw, or an all-out attack on the last strike rank."""

from tablehand.engine.fight import current_fight
from tablehand.engine.reply import Reply, Tone, say, veil
from tablehand.engine.turn import Turn
from tablehand.rules.runequest.contest import exchange, is_helpless
from tablehand.rules.runequest.rounds import in_hand
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.strike import Strike
from tablehand_cogs.runequest.actions import fighter_of
from tablehand_cogs.runequest.defence import attack_line, held_off, meet
from tablehand_cogs.runequest.order import call_whoever_is_up, put_off, someone_acts_before
from tablehand_cogs.shared.fight.rounds import turn_is_vacant


def meet_on_rank(turn: Turn, attacker: Sheet, target: Sheet, strike: Strike, rank: int) -> Reply:
    """The blow waits if someone else acts first.

    A miss has nothing to wait for, a hidden blow must leave no trace, and someone who is down has rolled to strike now.
    """
    fight, fighter = current_fight(turn), fighter_of(turn, attacker)
    can_wait = exchange(strike.check.grade, helpless=strike.helpless).lands and not turn.hidden and attacker.hp > 0
    if not (fight and fighter and can_wait and someone_acts_before(turn, fight, attacker, rank)):
        return meet(turn, target, strike)
    fighter.note(late_blows=[*fighter.tally.late_blows, (target.id, strike)], late_rank=rank)
    put_off(fight, attacker, rank)
    return say(
        f"{attacker}'s blow at {target} comes late",
        attack_line(strike, attacker, target),
        veil("Others act before it falls.", f"Others act before it falls, on strike rank {rank}.", attacker),
        tone=Tone.WAITING,
        facts={"outcome": "delayed", "grade": strike.check.grade, "rank": rank},
    )


def call_the_quicker(turn: Turn, attack: Reply) -> Reply:
    """Move the fight on, if putting off a blow has emptied the turn."""
    blows = attack.facts.get("attacks", [attack.facts])
    if any(blow["outcome"] == "delayed" for blow in blows) and (fight := current_fight(turn)):
        called = call_whoever_is_up(turn, fight) if turn_is_vacant(turn, fight) else Reply()
        return (attack + called).with_facts(**attack.facts)
    return attack


def _fall(turn: Turn, attacker: Sheet, target: Sheet | None, strike: Strike) -> Reply:
    held = in_hand(attacker, fighter_of(turn, attacker))
    lost_weapon = strike.weapon in attacker.weapons and strike.weapon not in held
    if target is None or lost_weapon:
        why = "The weapon is no longer in hand." if lost_weapon else "The target has gone."
        return say(f"{attacker}'s late blow never falls", why, tone=Tone.BAD)
    strike = strike.model_copy(update={"helpless": strike.helpless or is_helpless(target)})
    return held_off(turn, attacker, target, strike.check.chance, strike.blow) or meet(turn, target, strike)


def let_fall(turn: Turn, attacker: Sheet) -> Reply:
    """As their later turn begins. Someone who has been stunned or felled meanwhile loses the blow."""
    fighter = fighter_of(turn, attacker)
    if fighter is None or not (blows := fighter.tally.late_blows) or attacker.hp <= 0:
        return Reply()
    fighter.note(late_blows=[])
    return sum((_fall(turn, attacker, turn.roster(Sheet).maybe(target), strike) for target, strike in blows), Reply())
