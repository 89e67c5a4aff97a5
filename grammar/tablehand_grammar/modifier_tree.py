"""What can follow a pool's dice: keeping, re-rolling, exploding, clamping and counting. `str()` is the notation."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass(frozen=True)
class Condition:
    comparison: str
    number: int

    def matches(self, value: int) -> bool:
        return COMPARISONS[self.comparison](value, self.number)

    def span(self, lowest: int, highest: int) -> range:
        """The faces between lowest and highest that match."""
        start = {"=": self.number, ">=": self.number, ">": self.number + 1}.get(self.comparison, lowest)
        end = {"=": self.number, "<=": self.number, "<": self.number - 1}.get(self.comparison, highest)
        return range(max(start, lowest), min(end, highest) + 1)

    def written(self, implied: str = "") -> str:
        return f"{'' if self.comparison == implied and self.number >= 0 else self.comparison}{self.number}"


@dataclass(frozen=True)
class Select:
    """Keep or drop the highest, lowest or middle few."""

    how: Literal["kh", "kl", "km", "dh", "dl"]
    count: int

    def kept(self, size: int) -> range:
        """The places that stay, among `size` values in rising order."""
        count = min(self.count, size)
        match self.how:
            case "kh":
                return range(size - count, size)
            case "kl":
                return range(count)
            case "km":
                return range((size - count) // 2, (size + count) // 2)
            case "dh":
                return range(size - count)
            case "dl":
                return range(count, size)

    def __str__(self) -> str:
        return f"{self.how}{self.count}"


@dataclass(frozen=True)
class Reroll:
    conditions: tuple[Condition, ...]
    once: bool

    def matches(self, value: int) -> bool:
        return any(condition.matches(value) for condition in self.conditions)

    def __str__(self) -> str:
        return "".join(f"{'ro' if self.once else 'rr'}{condition.written('=')}" for condition in self.conditions)


@dataclass(frozen=True)
class Explode:
    """`!` adds a die, `!!` adds to the same die, and `!p` adds a die less one."""

    how: Literal["!", "!!", "!p"]
    condition: Condition
    on_top_face: bool

    def __str__(self) -> str:
        return self.how + ("" if self.on_top_face else self.condition.written())


@dataclass(frozen=True)
class Clamp:
    how: Literal["mi", "ma"]
    limit: int

    def apply(self, value: int) -> int:
        return max(value, self.limit) if self.how == "mi" else min(value, self.limit)

    def __str__(self) -> str:
        return f"{self.how}{self.limit}"


@dataclass(frozen=True)
class Count:
    """Score one for each success and lose one for each failure, in place of a sum."""

    success: Condition
    failure: Condition | None = None

    def score(self, value: int) -> int:
        return self.success.matches(value) - (self.failure is not None and self.failure.matches(value))

    def __str__(self) -> str:
        return f"t{self.success.written('>=')}" + (f"f{self.failure.written('<=')}" if self.failure else "")


Modifier = Select | Reroll | Explode | Clamp
