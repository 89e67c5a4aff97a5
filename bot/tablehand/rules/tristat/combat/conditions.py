"""The conditions that combat leaves on a character, and what they stop them doing."""

from collections.abc import Callable

from tablehand.rules.character import MAX_EFFECTS, Effect, Stops
from tablehand.rules.conditions import stopped
from tablehand.rules.items import within_limit
from tablehand.rules.tristat.checks import Modifier
from tablehand.rules.tristat.combat.weapon import COMBAT
from tablehand.rules.tristat.exorcism import is_exorcised
from tablehand.rules.tristat.sheet import Sheet

# The kinds of effect.
BURNING, TANGLED, BLINDED, INCAPACITATED = "burning", "tangled", "blinded", "incapacitated"
SLOW_BURN, STUNNED, ROOTED, SHIELDS_DOWN = "slow burn", "stunned", "rooted", "shields down"

SIGHT = "sight"


def lift(sheet: Sheet, ended: Callable[[Effect], bool]) -> list[Effect]:
    lifted = [effect for effect in sheet.effects if ended(effect)]
    if lifted:
        sheet.effects = [effect for effect in sheet.effects if effect not in lifted]
    return lifted


def inflict(sheet: Sheet, effect: Effect, *, stacks: bool = False) -> None:
    """A second dose from one source replaces the first, at the greater strength, unless it stacks."""

    def is_same(other: Effect) -> bool:
        alike = (other.name, other.kind, other.source) == (effect.name, effect.kind, effect.source)
        return alike and (not stacks or (other.rounds, other.figures) == (effect.rounds, effect.figures))

    amounts = [effect.amount, *(earlier.amount for earlier in lift(sheet, is_same))]
    sheet.effects.append(effect.model_copy(update={"amount": sum(amounts) if stacks else max(amounts)}))
    within_limit(sheet.effects, MAX_EFFECTS, "conditions on one character")


def strength(sheet: Sheet, kind: str) -> int:
    return sum(effect.amount for effect in sheet.effects_of(kind))


def blindness(sense: str) -> str:
    sense = COMBAT["sense_names"].get(sense, sense)
    return "blinded" if sense == SIGHT else f"no {sense}"


def has_lost(sheet: Sheet, sense: str) -> bool:
    return any(effect.name == blindness(sense) for effect in sheet.effects_of(BLINDED))


def hindrances(sheet: Sheet) -> list[Modifier]:
    """What hinders everything that the character does."""
    return [(TANGLED, strength(sheet, TANGLED) // COMBAT["tangle_per_penalty"])]


def cut_tangle(sheet: Sheet, damage: int) -> None:
    """Damage takes away as much tangle, the oldest first."""
    for effect in lift(sheet, lambda each: each.kind == TANGLED):
        if effect.amount > damage:
            sheet.effects.append(effect.model_copy(update={"amount": effect.amount - damage}))
        damage = max(0, damage - effect.amount)


def is_unconscious(sheet: Sheet) -> bool:
    """A blank sheet has no Health, but is on its feet until something hurts it."""
    return sheet.hp <= 0 < sheet.hp_lost


def is_down(sheet: Sheet) -> bool:
    return is_unconscious(sheet) or bool(sheet.effects_of(INCAPACITATED))


def helpless(sheet: Sheet) -> str | None:
    """Why the character can neither attack nor defend, if that is so."""
    if is_unconscious(sheet):
        return "unconscious"
    if named := stopped(sheet, Stops.ACTION):
        return named
    if is_exorcised(sheet):
        return "exorcised"
    return next((kind for kind in (INCAPACITATED, STUNNED) if sheet.effects_of(kind)), None)
