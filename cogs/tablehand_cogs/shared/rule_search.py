"""Finds entries of the rule reference from the words that people type."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from statistics import fmean
from typing import Any

from rapidfuzz import fuzz

import tablehand_data
from tablehand import names
from tablehand.engine.catalogue import Catalogue, catalogue_of
from tablehand.engine.context import Context
from tablehand.engine.system import Rule, System, system_of

# How well a query fits an entry. The lead puts a mention in the table's own game above a title in another.
_PICKED = 200
_SAME_WORDS = 100
_IN_TITLES = 90
_MISSPELT = 80
_IN_TEXT = 75
_OWN_GAME_LEAD = 30

_WORD = re.compile(r"[^\W_]+")
_PLACEHOLDER = re.compile(r"\{[^{}]*\}")
_FILLER = re.compile(r"an?|and|are|can|do|does|for|how|i|in|is|of|on|rules?|the|to|what|works?")
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ing|ed|es|(?<!s)s|e|y)$")


def _words(text: str) -> list[str]:
    """The words that matter, in one spelling."""
    words = _WORD.findall(text.casefold().replace("armour", "armor").replace("defense", "defence"))
    return [word for word in words if not _FILLER.fullmatch(word)] or words


def _stem(word: str) -> str:
    return _ENDING.sub("", word)


def _stems(text: str) -> set[str]:
    """Its words without their endings, so that "slashing weapons" is "slash weapon"."""
    return set(map(_stem, _words(text)))


@dataclass(frozen=True)
class Topic:
    rule: Rule
    system: System[Any] | None

    @property
    def label(self) -> str:
        return f"{self.rule.title} ({self.system.title})" if self.system else self.rule.title

    @cached_property
    def titles(self) -> dict[str, set[str]]:
        """Each name that it goes by, its own first, with the stems of that name."""
        return {title: _stems(title) for title in (self.rule.title, *self.rule.aliases, *self.rule.settings)}

    @cached_property
    def title_words(self) -> set[str]:
        return {form for title in self.titles for word in _words(title) for form in (word, _stem(word))}

    @cached_property
    def text_stems(self) -> set[str]:
        return _stems(_PLACEHOLDER.sub(" ", self.rule.text))


@cache
def topics(catalogue: Catalogue) -> list[Topic]:
    found = [Topic(Rule(**rule), None) for rule in tablehand_data.reference("shared")]
    for system in catalogue.systems.values():
        rules = [*(Rule(**rule) for rule in tablehand_data.reference(system.name)), *system.generated_rules()]
        found += [Topic(rule, system) for rule in rules]
    return found


def _word_score(word: str, topic: Topic) -> int:
    if _stem(word) in topic.title_words or any(known.startswith(word) for known in topic.title_words):
        return _IN_TITLES
    if _stem(word) in topic.text_stems:
        return _IN_TEXT
    return _IN_TEXT - 1 if any(fuzz.ratio(word, known) >= _MISSPELT for known in topic.title_words) else 0


def _score(query: str, words: list[str], topic: Topic) -> float:
    """0 unless the query is nearly one of the entry's names, or the entry has each of its words."""
    wanted = names.key(query)
    if wanted == names.key(topic.label):
        return _PICKED
    likeness = max(fuzz.ratio(wanted, names.key(title)) - (title != topic.rule.title) for title in topic.titles)
    if likeness >= _SAME_WORDS - 1 or set(map(_stem, words)) in topic.titles.values():
        return _SAME_WORDS + likeness / 100
    each_word = [_word_score(word, topic) for word in words]
    by_words = fmean(each_word) + likeness / 100 if each_word and all(each_word) else 0
    return max(by_words, likeness - 5 if likeness >= _MISSPELT else 0)


def search(context: Context, query: str) -> list[Topic]:
    """Entries that the caller may read, best first, with the table's own game ahead of the others."""
    own, words = system_of(context) if context.has_table else None, _words(query)
    scored = []
    for topic in topics(catalogue_of(context)):
        if (context.is_gm or not topic.rule.gm_only) and (score := _score(query, words, topic) if query else 1):
            is_own = own is not None and topic.system in (own, None)
            scored.append((score + _OWN_GAME_LEAD * is_own, topic))
    return [topic for _, topic in sorted(scored, key=lambda each: -each[0])]
