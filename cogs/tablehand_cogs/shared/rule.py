"""/rule: the rule reference."""

from dataclasses import dataclass
from functools import cache
from string import Formatter
from typing import Annotated, Any

from rapidfuzz import fuzz, utils

import tablehand_data
from tablehand import names
from tablehand.engine.catalogue import Catalogue
from tablehand.engine.command import command
from tablehand.engine.context import Context, View
from tablehand.engine.options import Text, Typing
from tablehand.engine.reply import CALLER, TABLE, Button, Reply, say
from tablehand.engine.system import Rule, System
from tablehand.refusal import Refusal
from tablehand.text import bold, code, listing, styled
from tablehand_cogs.shared.settings import describe, homes, written

_STANDINGS = {
    "house": "House rule",
    "base": "Base rule of the game",
    "assumed": "Assumed: our reading, where the texts are silent or unclear",
}
_GOOD_ENOUGH = 70
_OWN_GAME_LEAD = 12
_RELATED = 3


@dataclass(frozen=True)
class Topic:
    rule: Rule
    system: System[Any] | None

    @property
    def label(self) -> str:
        return f"{self.rule.title} ({self.system.title})" if self.system else self.rule.title


class _Figures(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return format(value, format_spec) if format_spec else written(value)


@cache
def topics(catalogue: Catalogue) -> list[Topic]:
    found = [Topic(Rule(**rule), None) for rule in tablehand_data.reference("shared")]
    for system in catalogue.systems.values():
        rules = [*(Rule(**rule) for rule in tablehand_data.reference(system.name)), *system.generated_rules()]
        found += [Topic(rule, system) for rule in rules]
    return found


def _score(query: str, topic: Topic) -> float:
    wanted, words = names.key(query), utils.default_process(query).split()
    if wanted == names.key(topic.label):
        return 200
    titles = [topic.rule.title, *topic.rule.aliases, *topic.rule.settings]
    whole = max(fuzz.ratio(wanted, names.key(title)) - (title != titles[0]) for title in titles)
    title_words = utils.default_process(" ".join(titles)).split()
    each_word = [
        max(90 if known.startswith(word) else fuzz.ratio(word, known) * 0.92 for known in title_words) for word in words
    ]
    in_text = bool(words) and all(word in topic.rule.text.lower() for word in words)
    return max(whole, min(each_word, default=0) + whole / 100, _GOOD_ENOUGH * in_text)


def search(context: Context, query: str) -> list[Topic]:
    """Entries that the caller may read, best first, with the table's own game ahead of the others."""
    own = context.system if context.has_table else None
    readable = [topic for topic in topics(context.catalogue) if context.is_gm or not topic.rule.gm_only]
    scored = [(_score(query, topic) if query else _GOOD_ENOUGH, topic) for topic in readable]
    ranked = sorted(scored, key=lambda each: -each[0] - _OWN_GAME_LEAD * (each[1].system in (own, None)))
    return [topic for score, topic in ranked if score >= _GOOD_ENOUGH]


def rule_text(context: Context, topic: Topic) -> str:
    """An entry's text, with its figures taken from the rule tables and this table's settings."""
    system = topic.system
    figures: dict[str, Any] = dict(tablehand_data.tables(system.name)) if system else {}
    for name, kind in homes(*[system.settings] if system else ()).items():
        figures[name] = getattr(context.document(kind), name)
    if system:
        figures |= system.figures(context)
    return styled(_Figures().vformat(topic.rule.text, (), figures).strip())


def _suggest(context: Context, typing: Typing) -> list[str]:
    return [topic.label for topic in search(context, typing.text.strip())]


@command("rule", needs="nothing", example="query:mind control")
async def rule(
    view: View, query: Annotated[str, Text("A rule's name, or a word from it", 100, suggest=_suggest)]
) -> Reply:
    """Look up a rule."""
    if not (found := search(view, query)):
        raise Refusal(f"No rule matches {query}. Try one word, or pick from the suggestions as you type.")
    topic, *others = found
    entry, known = topic.rule, homes(*[topic.system.settings] if topic.system else ())
    related = [each for each in others if each.system is topic.system and not each.rule.gm_only][:_RELATED]
    return say(
        topic.label,
        rule_text(view, topic),
        *(f"Setting {describe(view, known[name], name)}" for name in entry.settings),
        f"Use {listing((code(f'/{name}') for name in entry.commands), 'or')}." if entry.commands else None,
        bold(f"{_STANDINGS[entry.standing]}."),
        to=CALLER if entry.gm_only else TABLE,
        facts={"title": entry.title, "standing": entry.standing, "system": topic.system and topic.system.name},
        buttons=[Button(each.rule.title, "rule", {"query": each.label}) for each in related],
    )
