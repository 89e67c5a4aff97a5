"""The odds of one pool of dice. Modifiers mean here just what they do in `pool.py`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce
from itertools import takewhile
from math import ceil, comb, lcm, log
from typing import Any

from tablehand.dice.budget import Budget, TooLarge, product_steps
from tablehand.dice.distribution import Distribution
from tablehand_grammar.roll_tree import Clamp, Explode, Modifier, Pool, Reroll, Select

LEAST_DEPTH, MOST_DEPTH = 10, 100
_NEGLIGIBLE = 1e-6
_MOST_MODIFIERS = 20

Values = Distribution[int]
Hand = tuple[int, ...]
"""The values in play, in rising order."""
Ending = Callable[[Values], Distribution[Any]]
Joining = Callable[[Distribution[Any], Distribution[Any]], Distribution[Any]]


def cut_off(pool: Pool, explode: Explode) -> tuple[int, float]:
    """How many explosions of one die are followed, and the chance that a fair die would have gone on."""
    if explode.how == "!o":
        return 1, 0.0
    chance = len(explode.condition.span(pool.lowest, pool.highest)) / pool.sides
    needed = ceil(log(_NEGLIGIBLE, chance)) if chance else 0
    depth = min(max(LEAST_DEPTH, needed), MOST_DEPTH)
    return depth, chance ** (depth + 1)


def _split(modifiers: Sequence[Modifier]) -> tuple[Sequence[Modifier], list[Select], Sequence[Modifier]]:
    """The modifiers before the first run of keeps and drops, that run, and those after it."""
    before = list(takewhile(lambda each: not isinstance(each, Select), modifiers))
    run = takewhile(lambda each: isinstance(each, Select), modifiers[len(before) :])
    selections = [each for each in run if isinstance(each, Select)]
    return before, selections, modifiers[len(before) + len(selections) :]


def _adds_dice(modifier: Modifier) -> bool:
    return isinstance(modifier, Explode) and modifier.how != "!!"


class PoolOdds:
    def __init__(self, pool: Pool, budget: Budget) -> None:
        if len(pool.modifiers) > _MOST_MODIFIERS:
            raise TooLarge(f"one pool has over {_MOST_MODIFIERS} modifiers")
        budget.make_room(pool.sides)
        self._pool, self._budget = pool, budget
        self._fresh = Distribution.even(range(pool.lowest, pool.highest + 1), budget)

    def total(self, size: int) -> Values:
        before, selections, after = _split(self._pool.modifiers)
        if not selections:
            return self._scored(self._fresh, before).times(size)
        if any(map(_adds_dice, before)) or any(isinstance(each, Select) for each in after):
            return self._by_hands(size)
        if not (kept := _kept_places(size, selections)):
            return self._certain(0)
        die = self._through(self._fresh, before, lambda values: values, Distribution.plus)
        return _kept_total(die, size, kept, lambda value: self._scored(self._certain(value), after))

    def read(
        self, size: int, each: Callable[[int], Any], join: Callable[[Any, Any], Any], none: Any
    ) -> Distribution[Any]:
        """What the dice that stay in play come to, when `each` is read and `join` puts the readings together."""
        last: Sequence[Modifier] = self._pool.modifiers

        def joined(parts: Iterable[Distribution[Any]]) -> Distribution[Any]:
            return reduce(lambda one, other: one.combine(other, join), parts, self._certain(none))

        def one(die: Values) -> Distribution[Any]:
            return self._through(die, last, lambda values: values.map(each), lambda a, b: a.combine(b, join))

        if not _split(last)[1]:
            return joined([one(self._fresh)] * size)
        hands, last = self._kept_hands(size, may_sum=False)
        return hands.then(lambda hand: joined(one(self._certain(value)) for value in hand))

    def _certain(self, outcome: Any) -> Distribution[Any]:
        return Distribution.even([outcome], self._budget)

    def _scored(self, die: Values, modifiers: Sequence[Modifier]) -> Values:
        """What one die, and any that it adds, gives the total."""
        count = self._pool.count
        return self._through(
            die, modifiers, lambda values: values.map(count.score) if count else values, Distribution.plus
        )

    def _through(self, die: Values, modifiers: Sequence[Modifier], end: Ending, join: Joining) -> Distribution[Any]:
        """One die after modifiers that act on each die alone. `end` reads a die, and `join` puts two together."""
        for place, modifier in enumerate(modifiers, 1):
            if isinstance(modifier, Clamp):
                die = die.map(modifier.apply)
            elif isinstance(modifier, Reroll):
                die = self._rerolled(die, modifier)
            elif isinstance(modifier, Explode) and _adds_dice(modifier):
                finish = partial(self._through, modifiers=modifiers[place:], end=end, join=join)
                return self._exploded(die, modifier, finish, join)
            elif isinstance(modifier, Explode):
                die = self._exploded(die, modifier, lambda values: values, Distribution.plus)
        return end(die)

    def _rerolled(self, die: Values, reroll: Reroll) -> Values:
        fresh = self._fresh
        if not reroll.once:
            fresh = Distribution.even(fresh.only(lambda face: not reroll.matches(face)).weights, self._budget)
        again = die.only(reroll.matches).map(lambda _: 0).plus(fresh)
        return die.only(lambda value: not reroll.matches(value)).or_else(again)

    def _exploded(self, die: Values, explode: Explode, finish: Ending, join: Joining) -> Distribution[Any]:
        matches, less = explode.condition.matches, explode.how == "!p"

        def parted(dice: Values, less: int) -> list[Distribution[Any]]:
            parts = dice.only(matches), dice.only(lambda value: not matches(value))
            return [finish(part.map(lambda value: value - less)) for part in parts]

        exploding, stopping = parted(die, 0)
        if not exploding:
            return stopping
        extra_exploding, extra_stopping = parted(self._fresh, less)
        # The last die followed counts as it fell, and adds no more.
        chain = extra_stopping.or_else(extra_exploding)
        for _ in range(cut_off(self._pool, explode)[0] - 1):
            chain = extra_stopping.or_else(join(extra_exploding, chain))
        return stopping.or_else(join(exploding, chain))

    def _kept_hands(self, size: int, *, may_sum: bool) -> tuple[Distribution[Hand], Sequence[Modifier]]:
        """Every set of values that can be in play after the last keep or drop, and the modifiers that follow it."""
        before, selections, after = _split(self._pool.modifiers)
        only_summed = may_sum and self._pool.lowest > 0 and not (after or self._pool.count)
        merge = merger(selections, only_summed=only_summed)
        hands = self._merged([self._hand(self._fresh, before, merge)] * size, merge)
        while True:
            hands = hands.map(partial(kept_of, selections=selections))
            before, selections, after = _split(after)
            if not selections:
                return hands, before
            hands = hands.then(partial(self._hand_again, modifiers=before, merge=merger(selections)))

    def _by_hands(self, size: int) -> Values:
        """The slow way."""
        hands, before = self._kept_hands(size, may_sum=True)
        if not before:
            count = self._pool.count
            return hands.map(lambda hand: sum(map(count.score, hand) if count else hand))
        return hands.then(partial(self._hand_scored, modifiers=before))

    def _hand(
        self, die: Values, modifiers: Sequence[Modifier], merge: Callable[[Hand, Hand], Hand]
    ) -> Distribution[Hand]:
        return self._through(
            die, modifiers, lambda values: values.map(lambda value: (value,)), lambda a, b: a.combine(b, merge)
        )

    def _merged(self, dice: Iterable[Distribution[Hand]], merge: Callable[[Hand, Hand], Hand]) -> Distribution[Hand]:
        return reduce(lambda hands, die: hands.combine(die, merge), dice, self._certain(()))

    def _hand_again(
        self, hand: Hand, modifiers: Sequence[Modifier], merge: Callable[[Hand, Hand], Hand]
    ) -> Distribution[Hand]:
        return self._merged((self._hand(self._certain(value), modifiers, merge) for value in hand), merge)

    def _hand_scored(self, hand: Hand, modifiers: Sequence[Modifier]) -> Values:
        return reduce(
            Distribution.plus, (self._scored(self._certain(value), modifiers) for value in hand), self._certain(0)
        )


def _kept_places(size: int, selections: Sequence[Select]) -> range:
    places = range(size)
    for selection in selections:
        kept = selection.kept(len(places))
        places = places[kept.start : kept.stop]
    return places


def kept_of(hand: Hand, selections: Sequence[Select]) -> Hand:
    places = _kept_places(len(hand), selections)
    return hand[places.start : places.stop]


def merger(selections: Sequence[Select], *, only_summed: bool = False) -> Callable[[Hand, Hand], Hand]:
    """Puts two hands together, forgetting what the selections to come will not need.

    `only_summed` promises that no value is negative and that those kept are just added up.
    """
    how, count = (selections[0].how, selections[0].count) if selections else ("", 0)

    def merge(left: Hand, right: Hand) -> Hand:
        hand = sorted(left + right)
        if len(hand) > count:
            if how == "kh":
                del hand[: len(hand) - count]
            elif how == "kl":
                del hand[count:]
            elif how == "dl" and only_summed and len(selections) == 1:
                hand[count:] = [sum(hand[count:])]
        return tuple(hand)

    return merge


def _kept_total(
    die: Distribution[int], size: int, kept: range, score: Callable[[int], Distribution[int]]
) -> Distribution[int]:
    """The total score of the dice at some places, when `size` alike are put in rising order.

    It goes through the values from the end nearer the kept places, and asks of each how many dice show it. The state is
    how many dice are placed, with the weights of the total so far. Once the kept places are full, the rest is a count.
    """
    budget, downwards = die.budget, size - kept.start <= kept.stop
    first, end = (size - kept.stop, size - kept.start) if downwards else (kept.start, kept.stop)
    scores = {value: score(value) for value in sorted(die.weights, reverse=downwards)}
    unit = lcm(*(each.total for each in scores.values()))
    bits = size * die.bits + len(kept) * (unit.bit_length() - 1)
    placed: list[dict[int, int]] = [{0: 1}, *({} for _ in range(end))]
    weight_to_come = die.total
    for done, (value, one) in enumerate(scores.items(), 1):
        weight = die.weights[value]
        weight_to_come -= weight
        sums = _sums(one, unit, len(kept))
        moves = [(len(totals), end - count) for count, totals in enumerate(placed[:end]) if totals]
        each_total = len(sums[(len(kept) + 1) // 2]) * product_steps(end * bits // size, bits // 2)
        each_move = 6 + 2 * product_steps(bits, bits // 4)
        steps = sum(choices * (totals * each_total + each_move) for totals, choices in moves)
        budget.spend(steps, to_follow=0 if len(one) > 1 else steps * (len(scores) - done))
        for count in reversed(range(end)):
            if not (totals := placed[count]):
                continue
            free = size - count
            ways_to_fill = (weight + weight_to_come) ** free - weight_to_come**free
            for showing in range(1, end - count + 1):
                if count + showing < end:
                    ways = comb(free, showing) * weight**showing
                    ways_to_fill -= ways * weight_to_come ** (free - showing)
                else:
                    ways = ways_to_fill
                _add_into(placed[count + showing], totals, sums[max(0, count + showing - max(count, first))], ways)
            budget.make_room(len(placed[end]))
        budget.make_room(sum(map(len, placed)) // 2, 2 * bits)
    weights = {total: weight for total, weight in placed[end].items() if weight}
    return Distribution(weights, die.total**size * unit ** len(kept), budget)


def _sums(one: Distribution[int], unit: int, most: int) -> list[dict[int, int]]:
    """The weights of the score of no dice, one die, two dice…, where each die's add up to `unit`."""
    sums: list[dict[int, int]] = [{0: 1}]
    for _ in range(most):
        one.budget.spend(len(sums[-1]) * len(one) * product_steps(len(sums) * unit.bit_length(), one.bits))
        sums.append(defaultdict(int))
        _add_into(sums[-1], sums[-2], dict(one.weights), unit // one.total)
    return sums


def _add_into(target: dict[int, int], totals: dict[int, int], scores: dict[int, int], ways: int) -> None:
    for score, score_weight in scores.items():
        factor = ways * score_weight
        for total, weight in totals.items():
            target[total + score] = target.get(total + score, 0) + weight * factor
