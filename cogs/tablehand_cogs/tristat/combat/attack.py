"""/tristat attack: who may attack whom, and how many times."""

from dataclasses import dataclass, replace
from typing import Annotated

from tablehand.engine.character_options import ActingTogether, Several, typed_actor
from tablehand.engine.context import Context
from tablehand.engine.options import Choice, Flag, Text, Typing, Whole, suggest_in_list
from tablehand.engine.reply import Reply, say
from tablehand.engine.turn import Turn
from tablehand.kit.options import Bonus, Penalty, again_button
from tablehand.kit.wording import sheet_audience, slot_name
from tablehand.refusal import Refusal
from tablehand.rules.tristat.checks import given
from tablehand.rules.tristat.combat import readiness
from tablehand.rules.tristat.combat.conditions import is_unconscious
from tablehand.rules.tristat.combat.fighter import Swing
from tablehand.rules.tristat.combat.techniques import EXTRA_TWO_WEAPON, far_shot_range
from tablehand.rules.tristat.combat.weapon import Style, Weapon
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet
from tablehand.text import code, plural
from tablehand_cogs.tristat.combat.charging import charge_up, drop_other_charges, require_unsummoned
from tablehand_cogs.tristat.combat.clock import round_for, round_now
from tablehand_cogs.tristat.combat.declaring import (
    Damage,
    Declaration,
    FiringMode,
    Situations,
    WeaponName,
    attack_situations,
    suggest_weapon,
)
from tablehand_cogs.tristat.combat.exchange import fire, fire_again
from tablehand_cogs.tristat.combat.wording import as_one_card, in_sequence
from tablehand_cogs.tristat.common import Skill, tristat
from tablehand_cogs.tristat.shelter import require_unsheltered

MAX_ATTACKS = 100


@dataclass(frozen=True)
class Action:
    """One character's attack action: a swing, or one for each hand, and whom each is aimed at."""

    attacker: Sheet
    swings: list[tuple[Swing, list[Sheet]]]


def _require_reach(attacker: Sheet, weapon: Weapon, distance: int | None) -> None:
    if distance is None:
        return
    if not weapon.range:
        raise Refusal(f"{code('distance:')} is checked only against the range of a ranged special attack.")
    if distance > (reach := far_shot_range(attacker, weapon.range)):
        raise Refusal(f"{weapon.name} reaches {reach:,} m, and the target is {distance:,} m away.")


def _plan(turn: Turn, attacker: Sheet, place: int | None, targets: list[Sheet], hands: list[Declaration]) -> Action:
    """Members of a group, and the two hands of one fighter, share out the targets that one swing cannot reach."""
    swings = []
    for hand, declared in enumerate(hands):
        swing = declared.swing(turn, attacker)
        most = len(targets) if "multiple targets" in declared.situations else 1 + swing.weapon["extra_targets"]
        if len(targets) <= most:
            swings.append((swing, targets))
        elif place is not None or len(targets) <= len(hands):
            swings.append((swing, [targets[(hand if place is None else place) % len(targets)]]))
        else:
            advice = f"To try for more, add {code('situation:multiple targets 4')} with the GM's penalty."
            raise Refusal(f"{swing.weapon.name or 'That attack'} strikes {plural(most, 'target')} at most. {advice}")
    for swing, aimed_at in swings:
        if attacker in aimed_at and not swing.weapon["extra_targets"]:
            raise Refusal(f"{attacker.name} cannot attack themselves. Name someone else as {code('target:')}.")
    return Action(attacker, swings)


def _require_ready(turn: Turn, action: Action, *, free: bool) -> None:
    attacker, now = action.attacker, round_now(turn)
    if bar := readiness.bar_to_acting(attacker, None if free else now):
        raise Refusal(bar)
    two_weapons = len(action.swings) > 1 and not free
    if two_weapons and attacker.two_weapon_attacks_made.during(now) > attacker.technique(EXTRA_TWO_WEAPON):
        raise Refusal(f"{attacker.name} needs more {EXTRA_TWO_WEAPON} to use two weapons again this round.")
    for swing, targets in action.swings:
        if bar := readiness.bar_to_firing(turn.document(TriStatSettings), attacker, swing.weapon, now):
            raise Refusal(bar)
        require_unsummoned(turn, attacker, swing.weapon)
        for target in targets:
            require_unsheltered(turn, attacker, target)


def _carry_out(turn: Turn, action: Action, *, free: bool) -> Reply:
    attacker, now = action.attacker, round_now(turn)
    first, targets = action.swings[0]
    if not free:
        attacker.attacks_made = attacker.attacks_made.raised(now)
    if round_for(turn, attacker) and readiness.charge_held(attacker, first.weapon, now) < first.weapon["slow"]:
        return charge_up(turn, attacker, first.weapon)
    if len(action.swings) > 1 and not free:
        attacker.two_weapon_attacks_made = attacker.two_weapon_attacks_made.raised(now)
    dropped = drop_other_charges(turn, attacker, [swing.weapon for swing, _ in action.swings])
    volley = [each for each in action.swings for _ in range(1 + each[0].weapon["quick"])]
    opening = fire(turn, attacker, first, targets)
    return in_sequence([opening, *(fire_again(turn, attacker, *each) for each in volley[1:]), dropped])


def _together(turn: Turn, actions: list[Action], *, free: bool) -> Reply:
    """Those who cannot attack are passed over, unless that is all of them."""
    replies, bars = [], []
    acting: list[Sheet] = []
    for action in actions:
        try:
            _require_ready(turn, action, free=free)
        except Refusal as bar:
            bars.append(str(bar))
        else:
            acting.append(action.attacker)
            replies.append(_carry_out(turn, action, free=free))
    if not acting:
        raise Refusal(bars[0])
    targets = {each.id: each for action in actions for _, aimed_at in action.swings for each in aimed_at}
    reply = in_sequence(replies)
    if len(acting) > 1:
        reply = as_one_card(f"{slot_name([*acting])} attack {slot_name([*targets.values()])}", reply)
    return reply + say("Passed over", *bars, to=sheet_audience(acting[0])) if bars else reply


def _suggest_then(context: Context, typing: Typing) -> list[str]:
    actor = typed_actor(context, typing, Sheet)
    return suggest_in_list(
        typing.text, [*(each.name for each in actor.specials if each.follows), "none"] if actor else []
    )


@tristat.command("attack", hideable=True, acts=True, example="target:Guard damage:20")
def attack(
    turn: Turn,
    target: Annotated[list[Sheet], Several("Whom: one, or a list for an area or a group's attacks")],
    weapon: WeaponName = None,
    damage: Damage = None,
    skill: Skill = None,
    mode: FiringMode = None,
    situation: Situations = None,
    bonus: Bonus = 0,
    penalty: Penalty = 0,
    specialised: Annotated[bool, Flag("The skill's specialisation applies")] = False,
    style: Annotated[Style | None, Choice("For damage: (ranged unless you say). Muscle helps the others")] = None,
    offhand: Annotated[str | None, Text("The second of two weapons, if it differs", 40, suggest=suggest_weapon)] = None,
    then: Annotated[str | None, Text("Which attacks may follow it, or none", suggest=_suggest_then)] = None,
    distance: Annotated[int | None, Whole("Metres to the target, to check the range", 1, 10**9)] = None,
    free: Annotated[bool, Flag("GMs: it uses up none of the round's attacks")] = False,
    *,
    by: Annotated[list[Sheet], ActingTogether()],
) -> Reply:
    """Attack, and resolve it down to the target's Health.

    A group named with `by:` all attack, and share out the targets in order. The Again button repeats the command.
    """
    if free:
        turn.require_gm("allow a free attack")
    modifiers = [("specialisation", -specialised), *given(bonus, penalty)]
    declared = Declaration(attack_situations(turn, situation), modifiers, weapon, mode, skill, damage, style, then)
    hands = [declared] * (2 if "two weapons" in declared.situations else 1)
    if offhand:
        if len(hands) == 1:
            raise Refusal(f"{code('offhand:')} goes with {code('situation:two weapons')}.")
        hands[1] = replace(declared, weapon=offhand, damage=None, style=None, mode=None, then=None)
    actions = [_plan(turn, each, place if len(by) > 1 else None, target, hands) for place, each in enumerate(by)]
    swings = [(action.attacker, *each) for action in actions for each in action.swings]
    if sum(swing.weapon.size * len(targets) for _, swing, targets in swings) > MAX_ATTACKS:
        raise Refusal(f"That could come to more than {MAX_ATTACKS} attacks. Split it into several commands.")
    for attacker, swing, _ in swings:
        _require_reach(attacker, swing.weapon, distance)
    reply = _together(turn, actions, free=free)
    has_felled_all = reply.facts["outcome"] == "hit" and all(map(is_unconscious, target))
    if has_felled_all or not any(readiness.can_repeat(attacker, swing.weapon) for attacker, swing, _ in swings):
        return reply
    same = {"weapon": weapon, "damage": damage, "skill": skill, "mode": mode, "situation": situation, "style": style}
    same |= {"bonus": bonus, "penalty": penalty, "specialised": specialised, "offhand": offhand, "then": then}
    return reply + Reply(buttons=(again_button(turn, "tristat attack", by, target, **same),))
