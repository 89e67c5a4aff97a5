"""Macros as they are stored, and the option that reads a roll with macros in it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from pydantic import Field

from tablehand import names
from tablehand.engine.context import Context
from tablehand.engine.documents.state import key_of
from tablehand.engine.options import Suggestion, Text, Typing
from tablehand.refusal import Refusal
from tablehand.rules.document import Document
from tablehand.text import shorten
from tablehand_grammar.roll_limits import MAX_LENGTH
from tablehand_grammar.roll_macros import MAX_NAME, Definitions, UnknownMacro, expand_macros
from tablehand_grammar.roll_mistakes import EXAMPLES

MAX_MACRO_LENGTH = 300
# What comes before a place where a macro can stand, then the start of a name.
_NAME_BEING_TYPED = re.compile(
    r"(|[0-9]+#\s*|[^#!\[]*(?:[-+*/(,;{<>=]|\b(?:vs|against)\s)\s*)(?!d[0-9f])([^\W0-9]\w*|)", re.IGNORECASE
)

Scope = Literal["personal", "table"]


class TableMacro(Document):
    """Its id is its name without case or underscores."""

    kind: ClassVar[str] = "macro"

    name: str = Field("", max_length=MAX_NAME)
    expression: str = Field("", max_length=MAX_MACRO_LENGTH)


class PersonalMacro(TableMacro):
    kind: ClassVar[str] = "user.macro"


KINDS: dict[Scope, type[TableMacro]] = {"personal": PersonalMacro, "table": TableMacro}


def saved_macros(context: Context, scope: Scope) -> dict[str, str]:
    return dict(sorted((each["name"], each["expression"]) for each in context.workspace.peek(KINDS[scope]).values()))


def usable_macros(context: Context) -> dict[str, str]:
    return saved_macros(context, "table") | saved_macros(context, "personal")


def definitions_in(context: Context, *scopes: Scope) -> Definitions:
    def definition(name: str) -> str | None:
        bodies = (context.workspace.state.body(key_of(KINDS[scope], names.key(name))) for scope in scopes)
        return next((body["expression"] for body in bodies if body), None)

    return definition


def written_out(context: Context, typed: str, definitions: Definitions) -> str:
    try:
        return expand_macros(typed, definitions)
    except UnknownMacro as unknown:
        close = names.near_miss(unknown.name, filter(definitions, usable_macros(context)))
        advice = f"Did you mean {close}?" if close else f"{EXAMPLES} For a comment, put # first."
        raise Refusal(f"{shorten(unknown.name, 40)} is not dice, a number or a macro here. {advice}") from None


@dataclass(frozen=True)
class RollText(Text):
    """A roll, stored with its macros written out. So DR and Roll again repeat it, whatever becomes of the macros."""

    description: str = "Such as 2d6+1, 4d6kh3, 1d20+5 vs 15 or a macro"
    longest: int = MAX_LENGTH

    def parse(self, context: Context, name: str, typed: Any) -> str:
        return written_out(context, super().parse(context, name, typed), definitions_in(context, *KINDS))

    @property
    def suggests(self) -> bool:
        return True

    def suggestions(self, context: Context, typing: Typing) -> Iterable[Suggestion]:
        # Discord takes the first suggestion on Enter, so none is offered unless a name is plainly being typed.
        if not (found := _NAME_BEING_TYPED.fullmatch(typing.text.lstrip())):
            return []
        before, usable = found[1], usable_macros(context)
        start = names.key(found[2])
        matching = [name for name in usable if names.key(name).startswith(start)]
        matching.sort(key=lambda name: names.key(name) != start)
        return [Suggestion(f"{before}{name} ({usable[name]})", before + name) for name in matching]
