"""/tristat damage and heal."""

from typing import Annotated, Literal, cast

from tablehand.engine.character_options import Several
from tablehand.engine.options import Choice, Flag, Whole
from tablehand.engine.reply import Line, Reply, Tone, joined, per_target, say, veil
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.conditions import strength
from tablehand.rules.tristat.combat import conditions, wounds
from tablehand.rules.tristat.combat.damage import barriers
from tablehand.rules.tristat.combat.fighter import MAX_POINTS, Pool
from tablehand.rules.tristat.combat.weapon import Weapon
from tablehand.rules.tristat.sheet import Sheet
from tablehand.text import code, listing
from tablehand_cogs.tristat.combat.wording import change_line, secret_change
from tablehand_cogs.tristat.common import tristat

What = Literal["health", "energy", "body", "mind", "soul", "armor", "force field"]
Targets = Annotated[list[Sheet], Several("Who: one or a list")]


def _pool(what: str) -> Pool:
    return "hp" if what == "health" else cast(Pool, what.replace(" ", "_"))


def one_card(turn: Turn, title: str, results: list[tuple[Sheet, Line, dict[str, int]]], tone: Tone) -> Reply:
    facts = per_target([(sheet, Reply(facts=each)) for sheet, _, each in results])
    notes = (secret_change(turn, sheet, f"{sheet}'s state has changed") for sheet, _, _ in results)
    return sum(notes, say(title, *(line for _, line, _ in results), tone=tone)) + facts


def _cut_free(sheet: Sheet, amount: int) -> tuple[Sheet, Line, dict[str, int]]:
    if not (before := strength(sheet, conditions.TANGLED)):
        raise Refusal(f"{sheet.name} is not tangled.")
    conditions.cut_tangle(sheet, amount)
    line = f"{sheet} is {'still tangled' if before > amount else 'free'}"
    return sheet, line, {"damage": min(before, amount), "tangle": max(0, before - amount)}


@tristat.command("damage", needs="gm", hideable=True, example="target:Guard amount:15")
def damage(
    turn: Turn,
    target: Targets,
    amount: Annotated[int, Whole("How much", 1, MAX_POINTS)],
    what: Annotated[Literal[What, "tangle"], Choice("What is lost, if not Health")] = "health",
    armor: Annotated[bool, Flag("The force field and armor come off first")] = False,
    stun: Annotated[bool, Flag("It cannot kill, and mends by the minute")] = False,
) -> Reply:
    """Take away Health, Energy, a stat, a barrier or a tangle, with no roll."""
    if (armor and what != "health") or (stun and what in ("armor", "force field", "tangle")):
        raise Refusal(f"{code('armor:' if armor else 'stun:')} would do nothing to {what}. Leave it out.")
    if what == "tangle":
        return one_card(turn, "The tangle is cut", [_cut_free(each, amount) for each in target], Tone.GOOD)
    pool, results = _pool(what), []
    for sheet in target:
        stopped = min(amount, sum(barriers(Weapon(), sheet))) if armor else 0
        lost = wounds.lose(sheet, pool, amount - stopped, stun=stun)
        soaked = veil("", f"{stopped} stopped", sheet) if stopped else None
        line = joined(change_line(sheet, pool, -lost), soaked, between=" · ")
        results.append((sheet, line, {"damage": lost, pool: wounds.left(sheet, pool)}))
    return one_card(turn, f"{wounds.title(pool)} damage to {listing(target)}", results, Tone.BAD)


@tristat.command("heal", needs="gm", hideable=True, example="target:Guard amount:10")
def heal(
    turn: Turn,
    target: Targets,
    amount: Annotated[int | None, Whole("How much. Leave out for all", 1, MAX_POINTS)] = None,
    what: Annotated[Literal[What, "everything"], Choice("What is restored, if not Health")] = "health",
    means: Annotated[wounds.Means, Choice("It matters against No Healing. Artificial unless you say")] = "artificial",
) -> Reply:
    """Restore Health, Energy, a stat or a barrier, up to its maximum."""
    if what == "everything" and amount:
        raise Refusal(f"{code('what:everything')} restores all in full. Leave out {code('amount:')}.")
    results = []
    for sheet in target:
        pools = wounds.POOLS if what == "everything" else (_pool(what),)
        healed = {pool: wounds.heal(sheet, pool, amount, means) for pool in pools}
        lines = [
            change_line(sheet, pool, gain, gaining=True) for pool, gain in healed.items() if gain or pool == pools[0]
        ]
        if any(wound.no_healing and wound.pool in pools for wound in sheet.wounds):
            lines.append(veil("", "No Healing holds some back", sheet))
        facts = {"healed": healed[pools[0]]} | {str(pool): wounds.left(sheet, pool) for pool in pools}
        results.append((sheet, joined(*lines, between=" · "), facts))
    return one_card(turn, f"Healing for {listing(target)}", results, Tone.GOOD)
