"""Making a roll: paying for it, and showing its working."""

from dataclasses import dataclass

from tablehand.engine.context import Context
from tablehand.engine.reply import Line, Veiled
from tablehand.engine.turn import Turn
from tablehand.rules.document import Stored
from tablehand.rules.supers.clones import Clones
from tablehand.rules.supers.pool import Modifier, Pool, Roll, foregone, roll_pool
from tablehand.rules.supers.roller import Effort, Roller, pool_for
from tablehand.rules.supers.sheet import Sheet
from tablehand.text import added, listing, plural, signed, strike
from tablehand_cogs.supers.efforts import has_secret_numbers, is_secret_clone


def clones_at(context: Context) -> Clones:
    return Clones(context.roster(Sheet).where("infection"))


def terms(modifiers: list[Modifier]) -> str:
    return "".join(added(amount, reason) for reason, amount in modifiers if amount)


def dice_name(pool: Pool) -> str:
    dice = f"{pool.dice if pool.dice > 1 else ''}d{pool.sides}{'!' * pool.explodes}"
    return f"the lower of {dice}" if pool.keeps_lowest else dice


def working(roll: Roll) -> str:
    """Such as "3d10 (3, 8, 5) + 1 Dexterity = 9", with the dice that do not count struck out."""
    kept = roll.values.index(roll.kept)
    faces = ", ".join(str(value) if place == kept else strike(value) for place, value in enumerate(roll.values))
    return f"{dice_name(roll.pool)} ({faces}){terms(roll.pool.modifiers)} = {roll.total}"


def sources(pool: Pool) -> list[str]:
    return [each for each in (pool.skill, *map(str.title, pool.traits)) if each]


class Attempt(Stored):
    """A roll that has been made and paid for."""

    roll: Roll
    notes: list[str] = []
    secret: bool = False
    """It holds an NPC's numbers, or those of a secret clone's source."""
    mishaps: list[str] = []
    """What traits such as Gremlins add, if it fails."""
    clone_news: tuple[str, str] | None = None
    """What it did to a mind clone's timer: for the table, and for the GMs."""

    def lines(self, label: str, ending: str = "", shown: str = "", *, failed: bool = False) -> list[Line]:
        """The working. Of an NPC's, the table gets only `shown`."""
        line = " · ".join([f"{label} {working(self.roll)}{ending}".strip(), *self.notes])
        detail = "\n".join([line, *self.mishaps * failed])
        return [Veiled(shown, detail) if self.secret else detail, Veiled(*self.clone_news) if self.clone_news else None]


def _pay(roller: Roller, effort: Effort) -> list[str]:
    body, mind, notes = roller.body, roller.mind, []
    if pool := effort.pool:
        mind.pools_spent[pool] = mind.pools_spent.get(pool, 0) + effort.reserve
        notes.append(f"spends {effort.reserve} {pool} ({mind.pools_left[pool]} left)")
    if industry := effort.pull.industry:
        body.pull_spent[industry] = body.pull_spent.get(industry, 0) + effort.pull.points
        notes.append(f"spends {effort.pull.points} {industry} Pull ({body.pull_left[industry]} left)")
    if strain := sum(trait.strain for trait in roller.traits_in(effort).values()):
        body.strain = body.strain + strain if roller.settings.strain_stacks else max(body.strain, strain)
        notes.append(f"now {signed(-body.strain)} on every roll until a rest")
    return notes


def _draw_through_clone(turn: Turn, clone: Roller, effort: Effort) -> tuple[str, str]:
    source, clones = clone.mind, clones_at(turn)
    drawn = f"Draws on {source}'s reserves"
    if clone.body.is_npc and not source.is_npc:
        drawn += f" ({source.pools_left[effort.pool]} {effort.pool} left)"
    secret = {id for id, infection in clones.infections().items() if infection.secret}
    freed = clones.draw_on(clone.body, effort.reserve)
    if freed:
        full = f"{drawn}, which uses up the timer and frees {listing(freed)}."
    else:
        full = f"{drawn}: {plural(clones.timer(clone.body)[1].hours_left, 'hour')} left as a clone."
    if any(each.id in secret for each in (clone.body, *freed)):
        return "", full
    return full if freed else f"{drawn}.", full


def attempt(turn: Turn, label: str, roller: Roller, effort: Effort, pool: Pool | None = None) -> Attempt:
    pool, through_clone = pool or pool_for(roller, effort), effort.reserve and roller.mind is not roller.body
    traits = roller.traits_in(effort).items()
    if through_clone and is_secret_clone(roller.body) and not turn.hidden:
        # The roll is in the open, so nothing else keeps the source's sheet from giving them away.
        roller.mind.masked = {"pools_spent": dict(roller.mind.pools_spent)} | roller.mind.masked
    return Attempt(
        roll=roll_pool(turn.dice(label, roller.body if roller.body.id else None), pool),
        notes=sources(pool) + _pay(roller, effort),
        secret=has_secret_numbers(roller),
        mishaps=[f"{name.title()}: {trait.on_failure}." for name, trait in traits if trait.on_failure],
        clone_news=_draw_through_clone(turn, roller, effort) if through_clone else None,
    )


def why_foregone(pool: Pool) -> str:
    reason = "Impossible" if pool.doomed else f"{pool.ability.capitalize()}{pool.mark}"
    return f"{reason} ({listing(map(str.title, pool.traits))})" if pool.traits else reason


def unspent(effort: Effort) -> str:
    return " Nothing is spent." * bool(effort.reserve or effort.pull.points)


@dataclass(frozen=True)
class Checked:
    """A roll against a TN, or a mark that settled it with none."""

    success: bool
    pool: Pool
    lines: list[Line]
    total: int | None = None

    @property
    def facts(self) -> dict[str, object]:
        dice = 0 if self.total is None else self.pool.dice
        return {"success": self.success, "total": self.total, "dice": dice, "sides": self.pool.sides}


def make_check(
    turn: Turn, label: str, roller: Roller, effort: Effort, tn: int, heading: str = "", pool: Pool | None = None
) -> Checked:
    pool = pool or pool_for(roller, effort)
    if (success := foregone(pool)) is not None:
        reason = f"{heading} {why_foregone(pool)}, so there is no roll.{unspent(effort)}".strip()
        return Checked(success=success, pool=pool, lines=[Veiled("", reason) if has_secret_numbers(roller) else reason])
    made = attempt(turn, label, roller, effort, pool)
    total = made.roll.total
    lines = made.lines(heading, f" against TN {tn}", failed=total < tn)
    return Checked(success=total >= tn, pool=pool, total=total, lines=lines)
