"""The bases of everything that is stored.

Stored data leaves out fields that hold their default. So a field may be added, with a default, in any release; but its
name, its meaning and that default never change.
"""

from typing import TYPE_CHECKING, Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict
from pydantic_core import PydanticUndefined


class _Model(BaseModel):
    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        # pydantic deep-copies a default of [] or {}, which would be most of the work of opening a sheet.
        for field in cls.model_fields.values():
            if type(field.default) in (list, dict) and not field.default:
                field.default, field.default_factory = PydanticUndefined, type(field.default)


class Stored(_Model):
    """A value that never changes: a rule's result, a row of a rule table, a part of a sheet."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Document(_Model):
    """State that a command may change in place.

    The engine saves what changed, and learns here which fields were read: that is how DR and undo know what depends on
    what. Keep things that change apart in separate fields, and use lists, whose order is stable, and not sets.
    """

    __slots__ = ("_fields_read",)
    model_config = ConfigDict(extra="forbid", defer_build=True)

    kind: ClassVar[str]
    """Starts the document's key. Kinds that start "user." or "server." belong to one, and others to the table."""

    characters_in_id: ClassVar[int] = 0
    """For a system's document, how many characters' ids make up its own, with colons between. An import checks it."""

    bookkeeping: ClassVar[frozenset[str]] = frozenset()
    """Fields that no result depends on, so reading them never stands in the way of a re-roll or an undo."""

    _watched: ClassVar[frozenset[str]] = frozenset()

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        super().__pydantic_init_subclass__(**kwargs)
        cls._watched = frozenset(cls.model_fields) - cls.bookkeeping

    def note_reads_in(self, fields: set[str]) -> None:
        object.__setattr__(self, "_fields_read", fields)

    def tracking(self, copy: Self) -> Self:
        """What is read from a copy counts as read from its original, or DR would not know what depended on it."""
        if (fields := getattr(self, "_fields_read", None)) is not None:
            copy.note_reads_in(fields)
        return copy

    def __copy__(self) -> Self:
        return self.tracking(super().__copy__())

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        return self.tracking(super().__deepcopy__(memo))

    # Hidden from the type checker, which would otherwise accept any attribute name.
    if not TYPE_CHECKING:

        def __getattribute__(self, name):
            if name in type(self)._watched:
                try:  # noqa: SIM105 - this runs for each field read, and suppress() is four times slower
                    object.__getattribute__(self, "_fields_read").add(name)
                except AttributeError:
                    pass
            return object.__getattribute__(self, name)


class Settings(Document):
    """A table's choices. Each field is one setting, and its description is the meaning that /table settings shows."""
