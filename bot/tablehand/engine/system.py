"""What a game gives the shared commands."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, cast

from tablehand.engine.context import Context
from tablehand.engine.reply import Line, Reply
from tablehand.engine.roster import C
from tablehand.engine.turn import Turn
from tablehand.rules.character import Effect
from tablehand.rules.document import Document, Settings, Stored
from tablehand_grammar.stat_block import Item


class Rule(Stored):
    """An entry of /rule. In `text`, {die} is a table setting and {mind[most_levels]} a value from a rule table."""

    title: str
    standing: Literal["house", "base", "assumed"]
    text: str
    aliases: list[str] = []
    settings: list[str] = []
    commands: list[str] = []
    gm_only: bool = False


@dataclass(frozen=True)
class Initiative:
    """Higher scores act first. `working` is how the score came about; for an NPC only the GMs see it."""

    score: int
    working: str


class System(ABC, Generic[C]):
    name: ClassVar[str]
    title: ClassVar[str]
    settings: ClassVar[type[Settings]]
    documents: ClassVar[Sequence[type[Document]]] = ()
    """Any other kinds of document that the system keeps at a table, so that an import can check them."""
    earlier_settings: ClassVar[Sequence[Mapping[str, Any]]] = ()
    """Settings under which a table's sheets may have been made, if its present ones could refuse them on import."""
    example: ClassVar[str]
    """A short stat block, to show a newcomer."""
    effects_tick: ClassVar[Literal["turn", "round"]] = "turn"
    """Whether timed effects count down at the end of their bearer's turn or of the round."""
    sheet: type[C]

    @abstractmethod
    def apply(self, context: Context, sheet: C, items: Sequence[Item]) -> list[str]:
        """Merge a stat block into a sheet, and return remarks such as "New skill: guns"."""

    @abstractmethod
    def stat_block(self, context: Context, sheet: C, *, current: bool) -> list[str]:
        """The items that `apply` would build this sheet from. Values such as `hp` come only with `current`."""

    @abstractmethod
    def card(self, context: Context, sheet: C) -> list[str]:
        """The lines of /char show. Its player reads them, so they leave out what is secret from that player."""

    @abstractmethod
    def values(self, context: Context, sheet: C) -> dict[str, Any]:
        """Each current value by its name in snake_case: the facts of /char show, and the numbers for `@name`."""

    @abstractmethod
    def health(self, context: Context, sheet: C) -> Line:
        """A few words for the fight card, veiled for an NPC."""

    @abstractmethod
    def initiative(self, turn: Turn, sheet: C) -> Initiative: ...

    def is_out(self, context: Context, sheet: C) -> bool:
        """Whether a fight passes over this character's turn."""
        return False

    def start_round(self, turn: Turn, fighters: Sequence[C]) -> Reply:
        """It may reorder the fight, whose first turn has not begun."""
        return Reply()

    def start_turn(self, turn: Turn, sheet: C) -> Reply:
        return Reply()

    def end_turn(self, turn: Turn, sheet: C) -> Reply:
        return Reply()

    def end_round(self, turn: Turn, fighters: Sequence[C]) -> Reply:
        return Reply()

    def leave_fight(self, turn: Turn, sheet: C) -> Reply:
        """The character leaves, or the fight ends."""
        return Reply()

    def tick(self, turn: Turn, sheet: C, effect: Effect) -> Line:
        """What a timed effect does as one of its rounds passes."""
        return None

    def fight_lines(self, context: Context, fighters: Sequence[C]) -> list[Line]:
        """Anything more for the fight card."""
        return []

    def before_acting(self, turn: Turn, sheet: C, command: str) -> Reply:
        """Called as a character starts any command that has `acts=True`. It may refuse."""
        return Reply()

    def followers(self, context: Context, sheet: C) -> Sequence[C]:
        """The characters who change hands with this one, such as its summoned creatures."""
        return ()

    def before_deleting(self, turn: Turn, sheet: C) -> None:
        """Let go of what depends on the character."""
        return

    def check_import(self, context: Context, sheet: C) -> None:
        """Refuse an imported sheet, or the documents about it, if no command would have stored it.

        Field types and bounds, and all that its stat block says, have been checked already.
        """
        return

    def new_session(self, turn: Turn) -> list[Line]:
        return []

    def figures(self, context: Context) -> Mapping[str, Any]:
        """More placeholders for rule texts, worked out by the same code as the rules."""
        return {}

    def generated_rules(self) -> list[Rule]:
        """Entries of /rule that are made from rule tables. Their text is formatted like any other's."""
        return []


def system_of(context: Context) -> System[Any]:
    """The game that the table plays."""
    return cast(System[Any], context.game)
