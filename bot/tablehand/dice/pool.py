"""One pool of dice as its modifiers act on it."""

from collections.abc import Sequence

from tablehand.dice.source import Dice
from tablehand.text import END_STRIKE, STRIKE, bold
from tablehand_grammar.modifier_tree import Clamp, Explode, Reroll, Select
from tablehand_grammar.roll_tree import Pool

_NUMERALS = {number: str(number) for number in range(-1, 101)}


def selected(places: Sequence[int], values: Sequence[float], selection: Select) -> list[int]:
    """The places whose values a keep or drop leaves in play."""
    kept = selection.kept(len(places))
    return sorted(sorted(places, key=values.__getitem__)[kept.start : kept.stop])


class RolledPool:
    """Every die in the order rolled, and which of them are still in play."""

    __slots__ = ("in_play", "pool", "shown_as", "total", "values")

    def __init__(self, pool: Pool, size: int, dice: Dice) -> None:
        self.pool = pool
        self.values = kept = dice.roll(size, pool.sides, pool.lowest)
        self.in_play: Sequence[int] = range(size)
        self.shown_as: dict[int, str] = {}
        if pool.modifiers:
            for modifier in pool.modifiers:
                if isinstance(modifier, Select):
                    self.in_play = selected(self.in_play, self.values, modifier)
                elif isinstance(modifier, Reroll):
                    self._reroll(modifier, dice)
                elif isinstance(modifier, Explode):
                    self._explode(modifier, dice)
                else:
                    self._clamp(modifier)
            kept = [self.values[place] for place in self.in_play]
        self.total = sum(map(pool.count.score, kept)) if pool.count else sum(kept)

    def _another(self, dice: Dice) -> int:
        return dice.roll(1, self.pool.sides, self.pool.lowest)[0]

    def _add(self, value: int) -> int:
        self.values.append(value)
        return len(self.values) - 1

    def _reroll(self, reroll: Reroll, dice: Dice) -> None:
        in_play = []
        for place in self.in_play:
            while reroll.matches(self.values[place]):
                place = self._add(self._another(dice))
                if reroll.once:
                    break
            in_play.append(place)
        self.in_play = sorted(in_play)

    def _explode(self, explode: Explode, dice: Dice) -> None:
        added = []
        for place in self.in_play:
            face = self.values[place]
            while explode.condition.matches(face):
                before, face = self._written(place), self._another(dice)
                if explode.how == "!!":
                    self.values[place] += face
                    self.shown_as[place] = f"{before}!{face:+}"
                else:
                    self.shown_as[place] = f"{before}!"
                    place = self._add(face - (explode.how == "!p"))
                    added.append(place)
        self.in_play = [*self.in_play, *added]

    def _clamp(self, clamp: Clamp) -> None:
        for place in self.in_play:
            if (value := clamp.apply(self.values[place])) != self.values[place]:
                self.shown_as[place] = f"{self._written(place)}→{value}"
                self.values[place] = value

    def _written(self, place: int) -> str:
        return self.shown_as.get(place) or str(self.values[place])

    def faces(self, most: int) -> str:
        """The first `most` dice in brackets, with dropped ones struck out and successes in bold."""
        values, count = self.values[:most], self.pool.count
        shown = [_NUMERALS.get(value) or str(value) for value in values]
        if not (count or self.pool.modifiers or len(self.values) > most):
            return f" ({', '.join(shown)})"
        for place, text in self.shown_as.items():
            if place < most:
                shown[place] = text
        if count or len(self.in_play) < len(self.values):
            in_play = set(self.in_play)
            for place, text in enumerate(shown):
                if place not in in_play:
                    shown[place] = f"{STRIKE}{text}{END_STRIKE}"
                elif count and count.score(values[place]) > 0:
                    shown[place] = bold(text)
        if len(self.values) > most:
            shown.append(f"… {len(self.values) - most:,} more")
        return f" ({', '.join(shown)})"
