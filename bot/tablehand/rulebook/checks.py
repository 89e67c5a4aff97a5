"""One check: its rolls and values, its redos, and the band that they come to."""

import re
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from math import floor
from typing import NamedTuple

from tablehand.dice.result import Side
from tablehand.refusal import Refusal
from tablehand.rulebook.format import Band, Check, Redo, Step
from tablehand.rulebook.formulas import evaluate
from tablehand.rulebook.rolls import ActionLimits, KeptDice, RulebookPlay, faces_of, ordinary, throw
from tablehand.rulebook.scope import Scope, Secrets, Value
from tablehand.rulebook.values import SheetValues, TableRules
from tablehand.rules.character import Character
from tablehand.rules.document import Stored
from tablehand.text import listing
from tablehand_grammar.formula import parse_formula

_PICK = re.compile(r"pick\s*([1-9][0-9]?)")
_FACES = re.compile(r"(-?[0-9]{1,7})(?:\s*-\s*(-?[0-9]{1,7}))?")


class CheckScope(Scope):
    """A check's own names hide those of earlier checks. Each is worked out when it is first read."""

    def __init__(
        self,
        rules: TableRules,
        check: Check,
        actor: Character | None,
        target: Character | None,
        earlier: Mapping[str, Value],
        inputs: Mapping[str, Value],
    ) -> None:
        own = check.own_names
        known = {name: value for name, value in earlier.items() if name not in own}
        super().__init__(rules, actor, target, known, optional_target=check.optional_target)
        self.check, self.inputs = check, inputs

    def value(self, name: str) -> Value:
        if name not in self.known:
            read_so_far = set(self._reading)
            if found := self.own_value(name):
                self.known[name] = found
            if found and name in self.check.reveal:
                self.known[name], self._reading = found._replace(secrets=()), read_so_far
        return super().value(name)

    def own_value(self, name: str) -> Value | None:
        if name in self.check.let:
            return self.work_out(self.check.let[name])
        return self.rolled(name) if name in self.check.roll else self.inputs.get(name)

    def rolled(self, name: str) -> Value:
        raise NotImplementedError

    def dice_named(self, name: str) -> str | None:
        if name in self.inputs:
            self.value(name)
        return super().dice_named(name)

    def bands(self) -> tuple[Band | None, list[Band]]:
        """The band that is reached, and each `also` that holds."""
        band = next((band for band in self.check.bands if self.test(band.if_)[0]), None)
        return band, [also for also in self.check.also if self.test(also.if_)[0]]

    def following(self, bands: Sequence[Band | None]) -> Step | None:
        """What leads on: a band's `then` or `ask` comes before an `also`'s, and that before the check's own."""
        return next((step for step in (*bands, self.check) if step and step.next_checks), None)


class Taken(Stored):
    """A redo that was pressed."""

    name: str
    faces: list[int] = []


class Thrown(NamedTuple):
    side: Side
    secrets: Secrets
    dice: KeptDice


def most_picked(reroll: str) -> int | None:
    return int(found[1]) if (found := _PICK.fullmatch(reroll.strip().lower())) else None


def chooser(reroll: str, picked: Sequence[int] = ()) -> Callable[[int], bool]:
    """Says of each face in turn whether it is rolled again."""
    if reroll.strip().lower() == "all":
        return lambda _: True
    if most_picked(reroll):
        left = list(picked)

        def take(face: int) -> bool:
            if is_picked := face in left:
                left.remove(face)
            return is_picked

        return take
    spans = [_FACES.fullmatch(piece.strip()) for piece in reroll.replace("–", "-").split(",")]
    bounds = [(int(span[1]), int(span[2] or span[1])) for span in spans if span]
    if len(bounds) < len(spans) or any(low > high for low, high in bounds):
        raise Refusal('It takes "all", faces such as "2-5", or "pick 3".')
    return lambda face: any(low <= face <= high for low, high in bounds)


class Attempt(CheckScope):
    """A check with real dice. Each redo makes another attempt, which keeps what it does not change."""

    rolls: RulebookPlay
    roller: Character | None
    left: ActionLimits

    def begin(self, rolls: RulebookPlay, roller: Character | None, left: ActionLimits) -> None:
        self.rolls, self.roller, self.left = rolls, roller, left
        self.thrown: dict[str, Thrown] = {}
        self._before: dict[str, Thrown] = {}
        self._picks: dict[str, Callable[[int], bool]] = {}
        self._overrides: list[tuple[Mapping[str, str], Attempt]] = []
        self._earlier = dict(self.known)

    def roll_everything(self) -> None:
        for name in self.check.own_names:
            self.value(name)

    def rolled(self, name: str) -> Value:
        def roll() -> tuple[Side, KeptDice]:
            if self.roller and self.roller.is_npc:
                self.rests_on((self.roller.id,))
            settled, secrets = self.watching(lambda: ordinary(self.check.roll[name], self))
            fresh = self.rolls.dice(name, self.roller, veiled=bool(secrets))
            before = self._before.get(name)
            dice = KeptDice(fresh, self.left, before.dice if before else None, self._picks.get(name))
            return throw(settled, dice), dice

        (side, dice), secrets = self.watching(roll)
        self.thrown[name] = Thrown(side, secrets, dice)
        return Value(side.total, secrets, faces_of(side))

    def own_value(self, name: str) -> Value | None:
        value = super().own_value(name)
        for formulas, then in self._overrides:
            if value and name in formulas:
                value = self._overridden(name, value, formulas[name], then)
        return value

    def _overridden(self, name: str, was: Value, formula: str, then: "Attempt") -> Value:
        """Other names are as they were when the redo was pressed. Its own follows any later re-roll."""
        view = copy(then)
        view.known = then.known | {name: was}
        result, secrets = view.watching(lambda: evaluate(parse_formula(formula), view))
        return was._replace(value=result if isinstance(result, str) else floor(result), secrets=secrets, label="")

    def as_sheets_are_now(self) -> Scope:
        return Scope(self.rules, self.actor, self.target, self.known, optional_target=self.optional_target)

    def keep_sheets_as_they_are(self) -> None:
        """Costs are about to be paid, and the check's formulas must not see that."""
        self.own_values, self.target_values = (
            SheetValues(self.rules, sheet and sheet.model_copy(deep=True)) for sheet in (self.actor, self.target)
        )

    def redone(self, redo: Redo, picked: Sequence[int]) -> "Attempt":
        again = copy(self)
        again.known, again.thrown, again._before = dict(self._earlier), {}, self.thrown
        again._picks = {name: chooser(which, picked) for name, which in redo.reroll.items()}
        again._overrides = [*self._overrides, (redo.let, self)]
        again.roll_everything()
        return again

    def shown_by(self, roll: str) -> list[int]:
        return [face for faces in self.thrown[roll].dice.thrown.values() for face in faces]

    def would_change(self, redo: Redo) -> tuple[bool, Secrets]:
        """A redo that could only re-roll faces that are not there would take its cost for nothing."""
        some = (most_picked(which) or any(map(chooser(which), self.shown_by(n))) for n, which in redo.reroll.items())
        secrets = tuple(each for name in redo.reroll for each in self.thrown[name].secrets)
        return bool(redo.let or not redo.reroll or any(some)), secrets

    def require_pickable(self, redo: Redo, picked: Sequence[int]) -> None:
        for name, which in redo.reroll.items():
            if most := most_picked(which):
                faces = self.shown_by(name)
                if not 0 < len(picked) <= most or any(picked.count(face) > faces.count(face) for face in picked):
                    self.rests_on(self.thrown[name].secrets)
                    raise Refusal(f"Give from 1 to {most} of the faces that came up: {listing(faces[:40])}.")
