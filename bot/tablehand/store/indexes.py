"""One scope's documents, with indexes that keep a command's cost from growing with its table."""

from collections.abc import Callable, Hashable
from typing import Any

from tablehand.store.rows import Body, Documents

Spelling = Callable[[Any], Hashable]
"""What two values share if they count as the same."""


class IndexedDocuments(Documents):
    """Each index is made when it is first asked for, and lasts until `put` changes what it was made from."""

    def __init__(self, documents: Documents | None = None, size: int = 0) -> None:
        super().__init__(documents or {})
        self.size = size
        """Their length as JSON, or more."""
        self._kinds: dict[str, list[str]] = {}
        self._indexes: dict[tuple[str, str, Spelling], dict[Hashable, list[str]]] = {}

    def of_kind(self, kind: str) -> list[str]:
        """The keys that start with a kind. The kind "" gives them all."""
        if kind not in self._kinds:
            prefix = kind and f"{kind}/"
            self._kinds[kind] = [key for key in self if key.startswith(prefix)]
        return self._kinds[kind]

    def having(self, kind: str, field: str, value: object, spelling: Spelling) -> list[str]:
        """The keys of the documents whose field is set, and is spelled like the value."""
        if (index := self._indexes.get((kind, field, spelling))) is None:
            index = self._indexes[kind, field, spelling] = {}
            for key in self.of_kind(kind):
                if found := self[key].get(field):
                    index.setdefault(spelling(found), []).append(key)
        return index.get(spelling(value), [])

    def put(self, key: str, body: Body) -> None:
        """An empty document is deleted."""
        old = self.get(key, {})
        if not (old and body):
            self._kinds.clear()
        for outdated in [each for each in self._indexes if old.get(each[1]) != body.get(each[1])]:
            del self._indexes[outdated]
        if body:
            self[key] = body
        else:
            self.pop(key, None)
