"""What a roll came to, and how it is written."""

from __future__ import annotations

from dataclasses import dataclass

from tablehand.dice.pool import RolledPool
from tablehand.text import BOLD, END_BOLD, bold, markdown, shorten, strike
from tablehand_grammar.roll_tree import COMPARISONS, Line

# A Discord message holds 2,000 characters. Lists of dice are cut, step by step, until the text fits.
_ROOM = 1_900
_DICE_SHOWN = (40, 12, 3, 0)
_RELATIONS = {">=": "vs", "=": "vs exactly"}


@dataclass(slots=True)
class Dropped:
    """The working of a group member that was not kept."""

    working: Working


Working = list["str | RolledPool | Dropped"]


def _write(working: Working, most: int) -> str:
    text = ""
    for piece in working:
        if type(piece) is str:
            text += piece
        elif type(piece) is RolledPool:
            text += piece.faces(most)
        elif type(piece) is Dropped:
            text += strike(_write(piece.working, most))
    return text


@dataclass(slots=True)
class Side:
    total: int
    working: Working
    is_stat: bool = False
    """It is one number from a sheet, so its working ends in its total."""

    @property
    def natural(self) -> int | None:
        """20 or 1, when that is the face of the only d20 that counts."""
        d20s = [each for each in self.working if isinstance(each, RolledPool) and each.pool.sides == 20]
        return d20s[0].lone_face if len(d20s) == 1 and d20s[0].lone_face in (1, 20) else None

    def written(self, most: int) -> str:
        """The total with its working, or the total alone when `most` is 0."""
        total = str(self.total)
        if most and (working := _write(self.working, most)) != total:
            lead = working.removesuffix(total) if self.is_stat else f"{working} = "
            return f"{lead}{BOLD}{total}{END_BOLD}"
        return bold(total)


@dataclass(slots=True)
class Throw:
    """One roll of one line: a total, a test or a contest."""

    line: Line
    left: Side
    right: Side | None = None

    @property
    def is_contest(self) -> bool:
        return self.line.relation == "against"

    @property
    def success(self) -> bool | None:
        if self.right is None or self.is_contest:
            return None
        return COMPARISONS[self.line.relation](self.left.total, self.right.total)

    @property
    def winner(self) -> int | None:
        if self.right is None or not self.is_contest or self.left.total == self.right.total:
            return None
        return 1 if self.left.total > self.right.total else 2

    @property
    def verdict(self) -> str:
        if self.right is None:
            return ""
        if not self.is_contest:
            return "success" if self.success else "failure"
        margin = abs(self.left.total - self.right.total)
        return f"{'first' if self.winner == 1 else 'second'} wins by {margin}" if margin else "a tie"

    def written(self, most: int) -> str:
        if self.right is None:
            return self.left.written(most)
        relation = _RELATIONS.get(self.line.relation, self.line.relation)
        return f"{self.left.written(most)} {relation} {self.right.written(most)}: {self.verdict}"


@dataclass(slots=True)
class RollResult:
    """The outcome of `tablehand.roll`. `str()` gives the working as Discord Markdown."""

    throws: list[Throw]

    @property
    def total(self) -> int:
        """The total; of the first side in a test or contest; the sum of the totals for several rolls."""
        return sum(self.totals)

    @property
    def totals(self) -> list[int]:
        """The total of each roll, in order."""
        return [throw.left.total for throw in self.throws]

    @property
    def success(self) -> bool | None:
        """Whether every test passed, or None without a test."""
        tests = [throw.success for throw in self.throws if throw.success is not None]
        return all(tests) if tests else None

    @property
    def winner(self) -> int | None:
        """1 or 2 for the side that won a single contest, otherwise None."""
        return self.throws[0].winner if len(self.throws) == 1 else None

    @property
    def text(self) -> str:
        """The working in reply text."""
        for most in _DICE_SHOWN:
            # Styles double in length as Markdown, and so does any character that needs escaping.
            if len(text := self._written(most)) <= _ROOM // 2 or len(markdown(text)) <= _ROOM:
                return text
        return self._bare_totals()

    def _bare_totals(self) -> str:
        """Fifty contests of fifteen digits a side just fit this way. Comments get what room is left."""
        totals = "\n".join(
            f"{throw.left.total} vs {throw.right.total}" if throw.right else str(throw.left.total)
            for throw in self.throws
        )
        comments = "; ".join(dict.fromkeys(throw.line.comment for throw in self.throws if throw.line.comment))
        return f"{shorten(comments, (_ROOM - len(totals)) // 2)}\n{totals}".lstrip()

    def _written(self, most: int) -> str:
        first = self.throws[0]
        if len(self.throws) == 1 and not first.line.comment:
            return first.written(most) if first.right else first.left.written(most)
        lines, previous = [], None
        for throw in self.throws:
            if throw.line is not previous and throw.line.comment:
                lines.append(throw.line.comment)
            lines.append(throw.written(most))
            previous = throw.line
        return "\n".join(lines)

    def __str__(self) -> str:
        return markdown(self.text)
