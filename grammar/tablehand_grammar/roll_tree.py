"""The syntax tree of a roll. `str()` of any node is its canonical notation, which parses back to the same roll."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from tablehand_grammar.modifier_tree import Count, Modifier, Select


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
    suffix: str = field(init=False, compare=False, repr=False)
    """All its notation but the number of dice."""

    def __post_init__(self) -> None:
        die = f"d{self.sides}" if self.lowest == 1 else "dF"
        object.__setattr__(self, "suffix", f"{die}{''.join(map(str, self.modifiers))}{self.count or ''}")

    @property
    def highest(self) -> int:
        return self.lowest + self.sides - 1

    def __str__(self) -> str:
        return f"{self.size}{self.suffix}"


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


Expression = Number | Stat | Pool | Group | Negative | Tagged | Chain | Macro | Advantage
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
    if isinstance(node, Chain):
        return (node.first, *(operand for _, operand in node.rest))
    if isinstance(node, Group):
        return node.members
    if isinstance(node, Negative | Tagged | Advantage):
        return (node.operand,)
    return (node.size,) if isinstance(node, Pool) and isinstance(node.size, Group) else ()


def nodes(node: Expression) -> list[Expression]:
    """An expression and everything inside it, outermost first."""
    found = [node]
    for each in found:
        found += parts(each)
    return found


def pools(node: Expression) -> list[Pool]:
    return [each for each in nodes(node) if isinstance(each, Pool)]


def rewritten(node: Expression, change: Callable[[Expression], Expression]) -> Expression:
    """The expression with each node put through `change`, innermost first."""
    inner = [rewritten(part, change) for part in parts(node)]
    if isinstance(node, Chain):
        node = Chain(inner[0], tuple(zip((sign for sign, _ in node.rest), inner[1:], strict=True)))
    elif isinstance(node, Group):
        node = replace(node, members=tuple(inner))
    elif isinstance(node, Negative | Tagged | Advantage):
        node = replace(node, operand=inner[0])
    elif isinstance(node, Pool) and inner and isinstance(inner[0], Group):
        node = replace(node, size=inner[0])
    return change(node)
