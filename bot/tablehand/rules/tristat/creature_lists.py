"""Reading a list of creatures as people say it: "3 fox, 1 badger" or "three foxes and a badger"."""

import re
from collections.abc import Iterable

from tablehand import names
from tablehand.refusal import Refusal
from tablehand.rules import items as reading
from tablehand.rules.nouns import known_as, singular
from tablehand.rules.play import Documents
from tablehand.rules.tristat.sheet import Sheet
from tablehand.rules.tristat.summoning import MAX_CREATURES, Summons, creatures_of
from tablehand.text import code, shorten
from tablehand_grammar.stat_block import parse_items

LONGEST_KIND = 30

_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_COUNTS = {"a": 1, "an": 1} | {word: count for count, word in enumerate(_WORDS, 1)}
_COUNT_WORD = re.compile(rf"(?i)(?:^|(?<=[,;]))\s*({'|'.join(_COUNTS)})\s+")
_TIMES = re.compile(r"(?i)(?<=\d)\s*[x×]\s|\s[x×](?=\s*\d)")


def checked_kind(name: str) -> str:
    """A kind's name must read back from a list, and leave room for a creature's number."""
    if not re.fullmatch(r"[^\W\d_]+([ '-][^\W\d_]+)*", name) or len(name) > LONGEST_KIND or " and " in name:
        raise Refusal(f"A kind's name is a word or two, such as {code('fire imp')}, of up to {LONGEST_KIND} letters.")
    return name


def pieces(typed: str) -> list[str]:
    """The parts of a list, with any count that starts one in figures."""
    text = re.sub(r"(?i)\s+(?:and|&|\+)\s+", ", ", _TIMES.sub(" ", typed))
    text = _COUNT_WORD.sub(lambda found: f"{_COUNTS[found[1].lower()]} ", text)
    return [piece.strip() for piece in re.split("[,;]", text) if piece.strip()]


def read_creatures(typed: str, saved: Iterable[str], in_play: Iterable[str]) -> list[str]:
    """The kind of each creature. A near miss of a saved kind is refused, and does not become a blank new one."""
    saved, in_play = list(saved), list(in_play)
    creatures: list[str] = []
    for item in map(reading.without_details, parse_items(", ".join(pieces(typed)), count_first=True)):
        if item.removed:
            raise Refusal(f"List what to call, as in {code('3 fox, 1 badger')}.")
        count = 1 if item.value is None else reading.whole_number(item, 1, MAX_CREATURES)
        kind = known_as(item.name, [*saved, *in_play, *creatures])
        if kind is None and (close := names.near_miss(singular(item.name), saved)):
            raise Refusal(f"Did you mean {close}? If {item.name} is a new kind, add it with {code('/summon save')}.")
        creatures += [kind or checked_kind(singular(item.name) if count > 1 else item.name)] * count
    if not creatures:
        raise Refusal(f"List what to call, as in {code('3 fox, 1 badger')}.")
    return creatures


def chosen(table: Documents, summoner: Sheet, typed: str) -> list[Sheet]:
    """The creatures that a list means, by name ("Fox 2") or by kind ("2 fox", "foxes", "all fox")."""
    found = {each.id: each for piece in pieces(typed) for each in _meant_by(table, summoner, piece)}
    if not found:
        raise Refusal(f"Name the creatures, as in {code('Fox 1, 2 badger')}.")
    return list(found.values())


def _meant_by(table: Documents, summoner: Sheet, piece: str) -> list[Sheet]:
    own, kinds = creatures_of(table, summoner), table.document(Summons, summoner.id).present
    if by_name := [each for each in own if names.key(piece) in (names.key(each.name), names.key(f"all {each.group}"))]:
        return by_name
    count, _, rest = piece.lower().partition(" ")
    if not (count == "all" or count.isdecimal()):
        count, rest = "", piece.lower()
    of_kind = [each for each in own if known_as(rest, [kinds[each.id]]) or piece.lower() == "all"]
    if not of_kind or (count.isdecimal() and not 0 < int(count) <= len(of_kind)):
        raise Refusal(f"{summoner.name} did not summon {shorten(piece, 60)}. See {code('/summon list')}.")
    if not count and len(of_kind) > 1 and rest == kinds[of_kind[0].id]:
        raise Refusal(f"There are {len(of_kind)} of those. Name one, or write {code(f'all {rest}')}.")
    return of_kind[-int(count) :] if count.isdecimal() else of_kind
