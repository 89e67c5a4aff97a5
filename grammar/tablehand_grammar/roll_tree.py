"""The syntax tree of a roll. `str()` of any node is its canonical notation, which parses back to the same roll."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal, NamedTuple

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Function(NamedTuple):
    apply: Callable[..., Any]
    takes_several: bool = False
    """It takes two or more values, and can be applied to them a pair at a time. Any other takes one."""


FUNCTIONS = {
    "min": Function(min, takes_several=True),
    "max": Function(max, takes_several=True),
    "abs": Function(abs),
    "ceil": Function(math.ceil),
    "floor": Function(math.floor),
    # Python's own round would send 2.5 down and 3.5 up.
    "round": Function(lambda value: math.floor(value + Fraction(1, 2))),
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
        if len(self.conditions) == 1:
            return self.conditions[0].matches(value)
        return any(condition.matches(value) for condition in self.conditions)

    def __str__(self) -> str:
        return "".join(f"{'ro' if self.once else 'rr'}{condition.written('=')}" for condition in self.conditions)


@dataclass(frozen=True)
class Explode:
    """`!` adds a die, `!!` adds to the same die, `!p` adds a die less one, and `!o` a die that never explodes."""

    how: Literal["!", "!!", "!p", "!o"]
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
"""What acts on the dice of a pool."""


@dataclass(frozen=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Stat:
    """A number from the roller's character."""

    name: str

    def __str__(self) -> str:
        return f"@{self.name}" if self.name.isalpha() else f'@"{self.name}"'


@dataclass(frozen=True)
class Pool:
    """Dice of one kind. Their faces run from `lowest`, which is −1 for Fate dice."""

    size: int | Group
    sides: int
    lowest: int = 1
    modifiers: tuple[Modifier, ...] = ()
    count: Count | None = None
    order: Literal["", "rising", "falling"] = ""
    """How the faces are listed. It never changes the total."""
    suffix: str = field(init=False, compare=False, repr=False)
    """All its notation but the number of dice."""

    def __post_init__(self) -> None:
        die = f"d{self.sides}" if self.lowest == 1 else "dF"
        order = {"": "", "rising": " sort", "falling": "sd"}[self.order]
        object.__setattr__(self, "suffix", f"{die}{''.join(map(str, self.modifiers))}{self.count or ''}{order}")

    @property
    def highest(self) -> int:
        return self.lowest + self.sides - 1

    def __str__(self) -> str:
        return f"{self.size}{self.suffix}"


@dataclass(frozen=True)
class ComputedDice:
    """Dice whose sides are worked out first, as in 2d(1d4*2). `roll_modifiers.with_sides` then makes them a Pool."""

    size: int | Group
    sides: Group
    modifiers: str = ""
    """As typed, since what `!` means depends on the sides."""

    def __str__(self) -> str:
        return f"{self.size}d{self.sides}{self.modifiers}"


@dataclass(frozen=True)
class Call:
    """One of `FUNCTIONS`."""

    name: str
    arguments: tuple[Expression, ...]

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(str, self.arguments))})"


@dataclass(frozen=True)
class Group:
    """Brackets around one expression, or several to keep or drop among."""

    members: tuple[Expression, ...]
    selections: tuple[Select, ...] = ()

    def __str__(self) -> str:
        return f"({', '.join(map(str, self.members))}){''.join(map(str, self.selections))}"


@dataclass(frozen=True)
class Negative:
    operand: Expression

    def __str__(self) -> str:
        return f"-{self.operand}"


@dataclass(frozen=True)
class Tagged:
    operand: Expression
    tag: str

    def __str__(self) -> str:
        return f"{self.operand}[{self.tag}]"


@dataclass(frozen=True)
class Chain:
    """Operations of one precedence, left to right. It is flat so that a long sum needs no deep recursion."""

    first: Expression
    rest: tuple[tuple[str, Expression], ...]

    def __str__(self) -> str:
        return str(self.first) + "".join(f" {sign} {operand}" for sign, operand in self.rest)


@dataclass(frozen=True)
class Macro:
    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Advantage:
    """`adv` or `dis`, until the d20 that it applies to is known."""

    operand: Expression
    word: str

    def __str__(self) -> str:
        return f"{self.operand} {self.word}"


Expression = Number | Stat | Pool | ComputedDice | Call | Group | Negative | Tagged | Chain | Macro | Advantage
"""What `parse_roll` returns never holds a Macro or an Advantage."""


@dataclass(frozen=True)
class Line:
    """One roll. With `right` it is a test of the total, or a contest when `relation` is "against"."""

    left: Expression
    relation: str = ""
    right: Expression | None = None
    repeats: int = 1
    comment: str = ""
    bare_comment: bool = field(default=False, compare=False)
    """No # or ! marked the comment as one."""

    @property
    def nodes(self) -> list[Expression]:
        return nodes(self.left) + nodes(self.right) if self.right else nodes(self.left)

    def rewritten(self, change: Callable[[Expression], Expression]) -> Line:
        return replace(self, left=rewritten(self.left, change), right=self.right and rewritten(self.right, change))

    def __str__(self) -> str:
        relation = "vs" if self.relation == ">=" else self.relation
        roll = f"{self.left} {relation} {self.right}" if self.right else str(self.left)
        return f"{self.repeats}# {roll}" if self.repeats > 1 else roll


def parts(node: Expression) -> tuple[Expression, ...]:
    """The expressions directly inside a node."""
    if type(node) is Number:
        return ()
    if type(node) is Pool:
        return (node.size,) if type(node.size) is Group else ()
    if type(node) is Chain:
        return (node.first, *[operand for _, operand in node.rest])
    if type(node) is Group:
        return node.members
    if isinstance(node, Negative | Tagged | Advantage):
        return (node.operand,)
    if isinstance(node, ComputedDice):
        return (node.size, node.sides) if isinstance(node.size, Group) else (node.sides,)
    return node.arguments if isinstance(node, Call) else ()


def nodes(node: Expression) -> list[Expression]:
    """An expression and everything inside it, outermost first."""
    found = [node]
    for each in found:
        found += parts(each)
    return found


def pools(node: Expression) -> list[Pool]:
    return [each for each in nodes(node) if isinstance(each, Pool)]


def has_dice(node: Expression) -> bool:
    return any(isinstance(each, Pool | ComputedDice) for each in nodes(node))


def untagged(node: Expression) -> Expression:
    return untagged(node.operand) if isinstance(node, Tagged) else node


def rewritten(node: Expression, change: Callable[[Expression], Expression]) -> Expression:
    """The expression with each node put through `change`, innermost first."""
    inner = [rewritten(part, change) for part in parts(node)]
    if isinstance(node, Chain):
        node = Chain(inner[0], tuple(zip((sign for sign, _ in node.rest), inner[1:], strict=True)))
    elif isinstance(node, Group):
        node = replace(node, members=tuple(inner))
    elif isinstance(node, Negative | Tagged | Advantage):
        node = replace(node, operand=inner[0])
    elif isinstance(node, Call):
        node = replace(node, arguments=tuple(inner))
    elif isinstance(node, Pool | ComputedDice):
        groups = [each for each in inner if isinstance(each, Group)]
        if isinstance(node.size, Group):
            node = replace(node, size=groups[0])
        if isinstance(node, ComputedDice):
            node = replace(node, sides=groups[-1])
    return change(node)
