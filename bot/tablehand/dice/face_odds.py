"""The joint odds of a roll's total and of what is read from its faces, built one die at a time."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce
from math import floor, inf
from typing import Any, NamedTuple

from tablehand.dice.budget import Budget
from tablehand.dice.distribution import Distribution
from tablehand.dice.odds import distribution
from tablehand.dice.pool import selected
from tablehand.dice.pool_odds import PoolOdds
from tablehand.dice.rolling import Exact, operate
from tablehand.refusal import Refusal
from tablehand_grammar import roll_limits
from tablehand_grammar.roll_modifiers import with_sides
from tablehand_grammar.roll_tree import (
    COMPARISONS,
    FUNCTIONS,
    Call,
    Chain,
    ComputedDice,
    Expression,
    Group,
    Negative,
    Number,
    Pool,
    Tagged,
    nodes,
)


class Reading(NamedTuple):
    """`highest`, `lowest`, a count such as `count>=`, or `faces` for all of them."""

    function: str
    threshold: Exact = 0


State = tuple[Any, ...]
"""A total, and then the value of each reading so far."""


def joint_odds(
    roll: Expression, readings: Sequence[Reading], budget: Budget, *, with_total: bool
) -> Distribution[tuple[Exact, tuple[int, ...], tuple[int, ...]]]:
    """Each total, or 0 if that is not wanted, with each reading's value and with the faces if those were asked for."""
    if not readings:
        return distribution(roll, budget=budget).map(lambda total: (total, (), ()))
    # A total also decides which members of a group are kept, and may divide.
    with_total |= any(isinstance(node, Group) and node.selections for node in nodes(roll))

    def finished(state: State) -> tuple[Exact, tuple[int, ...], tuple[int, ...]]:
        read = tuple(each if isinstance(each, int) else 0 for each in state[1:])
        return state[0], read, next((each for each in state if isinstance(each, tuple)), ())

    return _Joint(readings, budget, with_total).of(roll).map(finished)


_JOINS: dict[str, tuple[Any, Callable[[Any, Any], Any]]] = {
    "highest": (-inf, max),
    "lowest": (inf, min),
    "faces": ((), lambda one, other: tuple(sorted(one + other))),
}


class _Joint:
    def __init__(self, readings: Sequence[Reading], budget: Budget, with_total: bool) -> None:
        self._readings, self._budget, self._with_total = readings, budget, with_total
        starts_and_joins = [(0, operator.add), *(_JOINS.get(each.function, (0, operator.add)) for each in readings)]
        self._nothing, self._joins = zip(*starts_and_joins, strict=True)

    def _join(self, one: State, other: State) -> State:
        return tuple(map(operator.call, self._joins, one, other))

    def _with(self, total: Exact, *states: State) -> State:
        return (total, *reduce(self._join, states, self._nothing)[1:])

    def _face(self, pool: Pool, face: int) -> State:
        def read(reading: Reading) -> Any:
            if reading.function in _JOINS:
                return (face,) if reading.function == "faces" else face
            threshold: Any = reading.threshold
            return int(COMPARISONS[reading.function.removeprefix("count")](face, threshold))

        return ((pool.count.score(face) if pool.count else face) * self._with_total, *map(read, self._readings))

    def _worked(self, work: Callable[..., Exact], *states: State) -> State:
        return self._with(work(*(state[0] for state in states)) if self._with_total else 0, *states)

    def of(self, node: Expression) -> Distribution[State]:
        if isinstance(node, Number):
            return Distribution.even([self._with(node.value * self._with_total)], self._budget)
        if isinstance(node, Pool | ComputedDice):
            return self._dice(node)
        if isinstance(node, Negative | Tagged):
            return self.of(node.operand).map(
                partial(self._worked, operator.neg if type(node) is Negative else operator.pos)
            )
        if isinstance(node, Chain):
            states = self.of(node.first)
            for sign, operand in node.rest:
                step = partial(lambda sign, left, right: operate(left, sign, right), sign)
                states = states.combine(self.of(operand), partial(self._worked, step))
            return states
        if isinstance(node, Call):
            apply, (first, *others) = partial(self._worked, FUNCTIONS[node.name].apply), map(self.of, node.arguments)
            return reduce(lambda one, other: one.combine(other, apply), others, first) if others else first.map(apply)
        assert isinstance(node, Group)
        members = (self.of(member).map(lambda state: (state,)) for member in node.members)
        return reduce(lambda one, other: one.combine(other, operator.add), members).map(partial(self._kept, node))

    def _kept(self, group: Group, states: tuple[State, ...]) -> State:
        kept = list(range(len(states)))
        for selection in group.selections:
            kept = selected(kept, [state[0] for state in states], selection)
        return reduce(self._join, (states[place] for place in kept), self._nothing)

    def _dice(self, dice: Pool | ComputedDice) -> Distribution[State]:
        """Dice that only say how many others to roll, or of what size, are among the faces too."""
        inner = _Joint(self._readings, self._budget, with_total=True)
        if isinstance(dice.size, Group):
            return inner.of(dice.size).then(lambda size: self._after(size, replace(dice, size=floor(size[0]))))
        if isinstance(dice, ComputedDice):
            return inner.of(dice.sides).then(lambda sides: self._after(sides, with_sides(dice, floor(sides[0]))))
        if not 0 <= dice.size <= roll_limits.MAX_DICE:
            raise Refusal(f"That can come to {dice.size:,} dice, so it has no odds.")
        return PoolOdds(dice, self._budget).read(dice.size, partial(self._face, dice), self._join, self._nothing)

    def _after(self, earlier: State, dice: Pool | ComputedDice) -> Distribution[State]:
        return self._dice(dice).map(lambda state: self._with(state[0], earlier, state))
