"""The odds of keeping some dice and dropping others."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import comb, lcm

from tablehand.dice.budget import product_steps
from tablehand.dice.distribution import Distribution
from tablehand_grammar.roll_tree import Select

Hand = tuple[int, ...]
"""The values in play, in rising order."""


def kept_places(size: int, selections: Sequence[Select]) -> range:
    places = range(size)
    for selection in selections:
        kept = selection.kept(len(places))
        places = places[kept.start : kept.stop]
    return places


def kept_of(hand: Hand, selections: Sequence[Select]) -> Hand:
    places = kept_places(len(hand), selections)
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


def kept_total(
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
