"""Dice that a test controls, and strategies that write rolls."""

from collections import Counter
from fractions import Fraction

from hypothesis import strategies as st

from tablehand import roll


class Scripted:
    """Gives these faces, and no more."""

    def __init__(self, faces):
        self.left = list(faces)

    def roll(self, count, sides, lowest=1):
        faces, self.left = self.left[:count], self.left[count:]
        assert len(faces) == count, "more dice were rolled than scripted"
        assert all(lowest <= face < lowest + sides for face in faces), "a face does not fit its die"
        return faces


class Lowest:
    def roll(self, count, sides, lowest=1):
        return [lowest] * count


def rolled(text, *faces, **options):
    dice = Scripted(faces)
    result = roll(text, dice=dice, **options)
    assert not dice.left, "fewer dice were rolled than scripted"
    return result


class _OutOfFaces(Exception):
    pass


class _Path(Scripted):
    def roll(self, count, sides, lowest=1):
        if count > len(self.left):
            raise _OutOfFaces(range(lowest, lowest + sides))
        return super().roll(count, sides, lowest)


def brute_force(text, read=lambda result: result.total, least=0):
    """Every way that the real roller can go, with its chance, but for paths less likely than `least`."""
    chances, paths = Counter(), [((), 1)]
    while paths:
        faces, one_in = paths.pop()
        try:
            chances[read(roll(text, dice=_Path(faces)))] += Fraction(1, one_in)
        except _OutOfFaces as more:
            die = more.args[0]
            if one_in * least < 1:
                paths += [((*faces, face), one_in * len(die)) for face in die]
    return dict(chances)


def _joined(*strategies):
    return st.tuples(*strategies).map("".join)


def _one_of(words):
    return st.sampled_from(words.split("|"))


FINITE = "kh|kh2|kl1|km1|km2|dh1|dl1|ph|pl1|kh0|ro1|ro<3|ro=-1|ro>=2|mi2|ma2|!o|xo<=2|tl2|sort"
ENDLESS = "rr1|rr>=3|!|!!|!p|!=2|!>=3|!!=1|!p=1|e3|ie3|ir1"


def pools(modifiers, most=3):
    runs = st.lists(_one_of(modifiers), max_size=most).map("".join)
    return _joined(_one_of("|2|3|0|2|(1d2)"), _one_of("d3|d3|dF|d4|d(1d2+1)"), runs, _one_of("||||t2|t<=1|t3f1|t>=-1"))


def sums(modifiers, most_terms):
    def larger(inner):
        return st.one_of(
            _joined(inner, _one_of("+| - |*|/| // |%| + -"), inner),
            inner.map("({})".format),
            _joined(_one_of("abs|ceil|floor|round"), inner.map("({})".format)),
            _joined(_one_of("min|max"), st.lists(inner, min_size=2, max_size=3).map(", ".join).map("({})".format)),
            inner.map("({})[a tag]".format),
            _joined(st.lists(inner, min_size=2, max_size=3).map(", ".join).map("({})".format), _one_of("|kh1|km1|dl1")),
        )

    return st.recursive(pools(modifiers) | _one_of("1|2|7"), larger, max_leaves=most_terms)


def rolls():
    side = sums(f"{FINITE}|{ENDLESS}", 4) | _one_of('d20+2 adv|1d20 dis|@body|@"fast talk"')
    relation = st.just("") | _joined(_one_of(" vs | <= | < | = | against | > "), side)
    return st.lists(_joined(_one_of("|||2# |3x "), side, relation), min_size=1, max_size=2).map("; ".join)
