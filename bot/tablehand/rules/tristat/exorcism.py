"""Exorcism: a contest of Souls that drains the exorcisable and repels the vulnerable."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from tablehand.dice.source import Dice
from tablehand.refusal import Refusal
from tablehand.rules import conditions
from tablehand.rules.character import Effect, Stops
from tablehand.rules.document import Stored
from tablehand.rules.nouns import known_as
from tablehand.rules.play import Play
from tablehand.rules.tristat import possession, rite
from tablehand.rules.tristat.checks import Check, Modifier, roll_check, stat_check
from tablehand.rules.tristat.combat.conditions import condition_modifiers, hindrances
from tablehand.rules.tristat.possession import Possessed
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import EXORCISED, Sheet
from tablehand.rules.tristat.tables import POWERS, Fate
from tablehand.rules.tristat.targets import require_in_reach
from tablehand.text import code

Drain = Literal["soul", "energy"]

EXTRAPLANAR = "extraplanar"


class Attempt(Stored):
    """One round of an exorcism, as far as the exorcist's roll."""

    exorcist: str
    attack: Check
    drain: Drain
    amount: int
    room: int


class Defence(NamedTuple):
    """The `defender` is the target, or the spirit inside it. `outward` is what the target seems to have rolled."""

    defender: Sheet
    check: Check | None
    outward: Check | None
    possessed: Possessed | None = None

    @property
    def succeeded(self) -> bool:
        return bool(self.check and self.check.succeeded)


class Result(NamedTuple):
    outcome: Literal["resisted", "unaffected", "repelled", "drained", "exorcised"]
    defence: Defence
    drained: int = 0
    left: int = 0
    fate: Fate | None = None
    repelled: bool = False
    rites_completed: Sequence[rite.Kept] = ()


def fate(target: Sheet) -> Fate | None:
    """What a full exorcism would do. One with no fate cannot be drained at all."""
    as_extraplanar = POWERS.extraplanar_exorcisable if known_as(EXTRAPLANAR, target.tags) else 0
    return POWERS.fates.get(target.exorcisable or as_extraplanar)


def make_extraplanar(sheet: Sheet) -> None:
    if not known_as(EXTRAPLANAR, sheet.tags):
        sheet.tags.append(EXTRAPLANAR)


def is_immune(target: Sheet) -> bool:
    """Only the exorcisable and the vulnerable can be subjected to exorcism."""
    return not (fate(target) or target.vulnerable_to_exorcism)


def is_exorcised(sheet: Sheet) -> bool:
    return bool(sheet.effects_of(EXORCISED))


def drain_amount(settings: TriStatSettings, level: int, drain: Drain) -> int:
    return settings.exorcism_drain * level * (POWERS.energy_per_soul if drain == "energy" else 1)


def remaining(target: Sheet, drain: Drain) -> int:
    return target.check_value("soul") if drain == "soul" else max(0, target.energy)


def require_exorcist(exorcist: Sheet, target: Sheet) -> None:
    if not exorcist.exorcism:
        raise Refusal(f"{exorcist.name} has no Exorcism. A sheet gains it as {code('exorcism 3')}.")
    if target is exorcist:
        raise Refusal(f"{exorcist.name} cannot exorcise themselves.")


def roll_attack(dice: Dice, settings: TriStatSettings, exorcist: Sheet, modifiers: list[Modifier]) -> Check:
    modifiers = [("Exorcism", -exorcist.exorcism), *modifiers]
    return roll_check(dice, settings.die, exorcist.check_value("soul"), "Soul", modifiers)


def roll_defence(dice: Dice, settings: TriStatSettings, target: Sheet, modifiers: list[Modifier]) -> Check:
    return stat_check(dice, settings, target, "soul", modifiers, passive=True)


def attempt(
    play: Play, exorcist: Sheet, target: Sheet, drain: Drain, amount: int | None, modifiers: list[Modifier]
) -> Attempt:
    require_exorcist(exorcist, target)
    if is_exorcised(target.as_others_see()):
        raise Refusal(f"{target.name} is exorcised already. If they return, a GM uses {code('/fight clear')}.")
    require_in_reach(play, exorcist, target)
    settings = play.document(TriStatSettings)
    return Attempt(
        exorcist=exorcist.id,
        attack=roll_attack(play.dice("attack", exorcist), settings, exorcist, [*hindrances(exorcist), *modifiers]),
        drain=drain,
        amount=amount or drain_amount(settings, exorcist.exorcism, drain),
        room=rite.room_to_shelter(settings, exorcist.exorcism),
    )


def defend(play: Play, target: Sheet, modifiers: list[Modifier], *, resisting: bool) -> Defence:
    """A spirit defends on its host's dice, so that no second roll betrays it, and does so whatever the host wants."""
    settings = play.document(TriStatSettings)
    own = roll_defence(play.dice("defence", target), settings, target, modifiers) if resisting else None
    if not (possessed := possession.within(play, target)):
        return Defence(target, own, own)
    spirit = possessed.spirit
    if conditions.stopped(spirit, Stops.DEFENCE):
        check = None
    elif own:
        check = own.model_copy(update={"value": spirit.check_value("soul"), "modifiers": condition_modifiers(spirit)})
    else:
        check = roll_defence(play.dice("defence", spirit, secret=True), settings, spirit, [])
    return Defence(spirit, check, own, possessed)


def _drain(target: Sheet, drain: Drain, amount: int) -> int:
    """Returns what was lost, which is no more than there was."""
    lost = min(amount, remaining(target, drain))
    if drain == "soul":
        target.soul_lost += lost
    else:
        target.energy_lost += lost
    return lost


def resolve(play: Play, attempt: Attempt, defence: Defence) -> Result:
    defender = defence.defender
    if is_immune(defender):
        return Result("unaffected", defence)
    if defence.succeeded:
        return Result("resisted", defence)
    ending = fate(defender)
    drained = _drain(defender, attempt.drain, attempt.amount) if ending else 0
    left = remaining(defender, attempt.drain)
    if ending and not left:
        if not is_exorcised(defender):
            conditions.add(defender, Effect(name=ending.replace("_", " "), kind=EXORCISED))
        if defence.possessed:
            possession.end(play, defence.possessed)
        return Result("exorcised", defence, drained, fate=ending, rites_completed=rite.stop_repelling(play, defender))
    if repelled := defender.vulnerable_to_exorcism:
        rite.repel(play, play.roster(Sheet).get(attempt.exorcist), defender, attempt.room)
    return Result("drained" if ending else "repelled", defence, drained, left, repelled=repelled)
