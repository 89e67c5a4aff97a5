"""/rq intent, and the order of strike ranks that it changes."""

import re
from typing import Annotated

from tablehand.engine.character_options import ActingTogether
from tablehand.engine.context import Context
from tablehand.engine.fight import Fight, Slot
from tablehand.engine.options import Choice, Flag, Text, Whole
from tablehand.engine.reply import Line, Reply, joined, say, veil
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.runequest.contest import defence_chances
from tablehand.rules.runequest.rounds import Defence, Fighter, Intent, Plan, planned_rank, strike_rank, usual_weapon
from tablehand.rules.runequest.sheet import Sheet
from tablehand.text import code
from tablehand_cogs.runequest.arms import WeaponName, weapon_named
from tablehand_cogs.runequest.common import rq
from tablehand_cogs.shared.fight.card import card, the_fight

_CONDITIONAL = re.compile(r"(?i)\b(if|unless|otherwise|or else|in case|depending)\b")
_PLANS = {"all-out": "attack all out", "cast": "cast a spell", "standoff": "stand off", "reserve": "hold in reserve"}


def ranked(context: Context, slot: Slot) -> Slot:
    """The slot at its strike rank for this round. A group goes with its quickest."""
    sheets = filter(None, map(context.roster(Sheet).maybe, slot.members))
    ranks = [strike_rank(sheet, context.document(Fighter, sheet.id)) for sheet in sheets]
    return slot.model_copy(update={"score": -min(ranks)}) if ranks else slot


def intent_text(intent: Intent) -> str:
    plan = _PLANS.get(intent.plan, intent.plan) + f" with the {intent.weapon}" * bool(intent.weapon)
    return plan + f" and {intent.defence}" * bool(intent.defence) + f" (“{intent.words}”)" * bool(intent.words)


def _first_open_place(turn: Turn, fight: Fight) -> int:
    """Where the part of the order that can still change begins. A turn that nobody has used yet is part of it."""
    if not fight.round or fight.turn >= len(fight.order):
        return len(fight.order)
    return fight.turn + any(turn.document(Fighter, member).tally.acted for member in fight.order[fight.turn].members)


def _state(turn: Turn, fight: Fight, sheet: Sheet, intent: Intent) -> Line:
    """A statement is for this round until their turn has passed, and then for the next."""
    fighter, first = turn.document(Fighter, sheet.id), _first_open_place(turn, fight)
    place = fight.place_of(sheet.id)
    if place < first:
        fighter.next_intent = intent
    else:
        fighter.intent = intent
        if (slot := ranked(turn, fight.order[place])) != fight.order[place]:
            del fight.order[place]
            slower = (at for at in range(first, len(fight.order)) if fight.order[at].score < slot.score)
            fight.order.insert(next(slower, len(fight.order)), slot)
    when = f"Round {fight.round + (place < first)}"
    return joined(
        f"{when}: {sheet} will {intent_text(intent)}", veil("", f", on strike rank {intent.rank}", sheet), "."
    )


@rq.command("intent", example="plan:attack defence:parry words:cut down the broo")
def state_intent(
    turn: Turn,
    plan: Annotated[Plan, Choice("What you will do")],
    weapon: WeaponName = None,
    defence: Annotated[Defence | None, Choice("How you will defend")] = None,
    points: Annotated[int, Whole("The MP of the spell you will cast", 1, 99)] = 0,
    draw: Annotated[bool, Flag("You must draw the weapon first")] = False,
    words: Annotated[str | None, Text("Your statement: short, specific, no conditions", 80)] = None,
    *,
    by: Annotated[list[Sheet], ActingTogether()],
) -> Reply:
    """State your intent for the round, which sets your strike rank.

    With no statement, a character acts at the rank of their best weapon. State again to abort.
    """
    fight, armed = the_fight(turn), plan in ("attack", "all-out", "standoff")
    if words and plan != "reserve" and _CONDITIONAL.search(words):
        raise Refusal(f"A statement of intent has no conditions. Say one thing, or choose {code('plan:reserve')}.")
    if bool(points) != (plan == "cast"):
        raise Refusal(f"{code('plan:cast')} and {code('points:')} go together, since each MP adds a strike rank.")
    if (weapon and not armed) or (draw and plan != "attack"):
        raise Refusal(
            f"{code('weapon:' if weapon and not armed else 'draw:')} does nothing for that plan. Leave it out."
        )
    was_up, lines, rank = fight.order[fight.turn : fight.turn + 1], [], 0
    for sheet in by:
        if sheet.id not in fight.fighters:
            raise Refusal(f"{sheet.name} is not in the fight. Use {code('/fight join')}.")
        name = weapon_named(sheet, weapon) if weapon else usual_weapon(sheet, turn.document(Fighter, sheet.id))
        rank = planned_rank(sheet, plan, name, points=points, draw=draw)
        intent = Intent(plan=plan, rank=rank, weapon=name if armed else None, defence=defence, words=words)
        if defence and intent.takes_both_actions:
            raise Refusal(f"That takes both actions, so there is none for a {code('defence:')}.")
        if defence and defence not in defence_chances(sheet, None):
            raise Refusal(f"{sheet.name}'s sheet has no {defence}. Choose the other {code('defence:')}, or none.")
        lines.append(_state(turn, fight, sheet, intent))
    reply = say("Statement of intent", *lines, facts={"rank": rank})
    turn_changed = fight.round and was_up and was_up[0].members != fight.order[fight.turn].members
    return reply + card(turn, fight, new_turn=True) if turn_changed else reply
