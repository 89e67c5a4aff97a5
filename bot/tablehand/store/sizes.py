"""Keeps large data out of a process that must stay small."""

from contextvars import ContextVar

MOST_READ: ContextVar[int] = ContextVar("most_read", default=2**62)
"""How much text the current task may read in one query."""


class TooLarge(Exception):
    def __init__(self, scope: str = "") -> None:
        self.scope = scope
        """Set if it is a scope's documents that are too large."""
