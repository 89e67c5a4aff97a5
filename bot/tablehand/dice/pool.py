"""One pool of dice as its modifiers act on it."""

from collections.abc import Sequence

from tablehand.dice.source import Dice
from tablehand.text import END_STRIKE, STRIKE, bold
from tablehand_grammar.roll_tree import Clamp, Explode, Pool, Reroll, Select

_NUMERALS = {number: str(number) for number in range(-1, 101)}


def selected(places: Sequence[int], values: Sequence[float], selection: Select) -> list[int]:
    """The places whose values a keep or drop leaves in play."""
    kept = selection.kept(len(places))
    return sorted(sorted(places, key=values.__getitem__)[kept.start : kept.stop])


class RolledPool:
    """Every die, in the order rolled unless the pool is sorted, and which of them are still in play."""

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
        if pool.order:
            self._sort()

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
                if explode.how == "!o":
                    break
        self.in_play = [*self.in_play, *added]

    def _clamp(self, clamp: Clamp) -> None:
        for place in self.in_play:
            if (value := clamp.apply(self.values[place])) != self.values[place]:
                self.shown_as[place] = f"{self._written(place)}→{value}"
                self.values[place] = value

    def _written(self, place: int) -> str:
        return self.shown_as.get(place) or str(self.values[place])

    def _sort(self) -> None:
        order = sorted(range(len(self.values)), key=self.values.__getitem__, reverse=self.pool.order == "falling")
        moved = {place: new_place for new_place, place in enumerate(order)}
        self.values = [self.values[place] for place in order]
        self.in_play = sorted(moved[place] for place in self.in_play)
        self.shown_as = {moved[place]: text for place, text in self.shown_as.items()}

    @property
    def lone_face(self) -> int | None:
        """The face of the one die that counts, unless a modifier has changed it."""
        if len(self.in_play) != 1 or self.pool.count or self.in_play[0] in self.shown_as:
            return None
        return self.values[self.in_play[0]]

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
