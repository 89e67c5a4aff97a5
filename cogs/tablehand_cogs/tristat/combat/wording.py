"""How rolls, losses and costs are told, and what of them the table may not see."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from tablehand.engine.reply import TABLE, Line, Part, Reply, Tone, Veiled, joined, player_of, say, veil
from tablehand.engine.turn import Turn
from tablehand.rules.tristat.checks import Check
from tablehand.rules.tristat.combat import wounds
from tablehand.rules.tristat.combat.fighter import Pool
from tablehand.rules.tristat.combat.readiness import Paid, shots_left
from tablehand.rules.tristat.combat.weapon import Weapon
from tablehand.rules.tristat.sheet import Sheet
from tablehand.text import bold, listing, plural
from tablehand_cogs.tristat.common import working


def health_words(sheet: Sheet) -> str:
    if sheet.hp_lost <= 0:
        return "unhurt"
    if sheet.hp <= 0:
        return "down"
    return "hurt" if 2 * sheet.hp > sheet.max_hp else "badly hurt" if 4 * sheet.hp > sheet.max_hp else "barely standing"


def with_weapon(weapon: Weapon) -> str:
    return f" with {weapon.name}" if weapon.name else ""


def roll_line(
    label: str, check: Check, roller: Sheet, opponent: Sheet | None = None, theirs: Collection[str] = ()
) -> Line:
    """An NPC's roll is for the GMs. Against an NPC a player sees their own modifiers, but not `theirs` or the total."""
    full = f"{label} {working(check)}: {check.outcome}"
    if roller.is_npc:
        return Veiled("", full)
    if not (opponent and opponent.is_npc):
        return full
    own = check.model_copy(update={"modifiers": [each for each in check.modifiers if each[0] not in theirs]})
    return Veiled(f"{label} {working(own, total=False)}: {check.outcome}", full)


def gauge(sheet: Sheet, pool: Pool) -> str:
    return f"{wounds.left(sheet, pool)}/{wounds.most(sheet, pool)}"


def change_line(sheet: Sheet, pool: Pool, change: int, *, gaining: bool = False, shown: str = "") -> Line:
    """Such as "Tank loses 25 Health (105/130)". Of an NPC the table hears only how hurt they look."""
    verb = "regains" if change > 0 or gaining else "loses"
    full = f"{sheet} {verb} {bold(abs(change))} {wounds.title(pool)} ({gauge(sheet, pool)})"
    if pool != "hp":
        return veil(shown, full, sheet)
    return veil(f"{sheet} is {health_words(sheet)}", full + " and is down" * (sheet.hp <= 0), sheet)


def secret_change(turn: Turn, sheet: Sheet, title: str) -> Reply:
    """A hidden action tells a player how their own character now stands, and not who did it."""
    if not turn.hidden or sheet.is_npc:
        return Reply()
    lowered = [pool for pool in wounds.POOLS if pool == "hp" or wounds.lost(sheet, pool)]
    state = [f"{wounds.title(pool)} {gauge(sheet, pool)}" for pool in lowered]
    conditions = [str(effect) for effect in sheet.effects if not effect.secret]
    return say(title, " · ".join([*state, *conditions]), "The others have not been told.", to=player_of(sheet))


def cost_line(attacker: Sheet, weapon: Weapon, paid: Paid) -> Line:
    amounts: dict[Pool, int] = {"energy": paid.energy, "hp": paid.health}
    spent = [f"{amount} {wounds.title(pool)} ({gauge(attacker, pool)})" for pool, amount in amounts.items() if amount]
    pieces = [
        f"Costs {listing(spent)}" if spent else "",
        f"{plural(shots_left(attacker, weapon), 'shot')} left" if weapon["shots"] else "",
        f"{listing(paid.conditions)} until their next turn".capitalize() if paid.conditions else "",
    ]
    told = " · ".join(filter(None, pieces))
    fallen = f"{attacker} is down" if paid.health and attacker.hp <= 0 else None
    return joined(veil("", told, attacker) if told else None, fallen, between=" · ")


def with_lines(reply: Reply, lines: Sequence[Line]) -> Reply:
    """The reply with more lines at the end of its first part."""
    first, *others = reply.parts
    return replace(reply, parts=(replace(first, lines=[*first.lines, *lines]), *others))


def in_sequence(replies: Sequence[Reply]) -> Reply:
    """Several attacks as one reply, whose facts add up their hits and damage."""
    attacks = [reply.facts for reply in replies if reply.facts]
    whole = sum(replies, Reply())
    if len(attacks) <= 1:
        return whole
    outcomes = [each["outcome"] for each in attacks]
    outcome = next((leading for leading in ("waiting", "hit") if leading in outcomes), outcomes[0])
    totals = {name: sum(each.get(name, 0) for each in attacks) for name in ("hits", "damage")}
    listed = [one for each in attacks for one in each.get("attacks", [dict(each)])]
    return replace(whole, facts={**attacks[0], **totals, "outcome": outcome, "attacks": listed})


def as_one_card(title: str, reply: Reply) -> Reply:
    """Many attacks under one heading, so that five mooks do not fill the screen."""
    shared = [part for part in reply.parts if part.audience == TABLE]
    lines: list[Line] = []
    for part in shared:
        told = [bold(part.title), *part.lines]
        lines += [joined(*told, between=" · ")] if part.tone is Tone.WAITING else told
    tone = Tone.WAITING if reply.facts.get("outcome") == "waiting" else Tone.NEUTRAL
    return replace(
        reply, parts=(Part(title, lines, tone, TABLE), *(part for part in reply.parts if part not in shared))
    )
