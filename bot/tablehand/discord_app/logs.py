"""Logging that cannot leak a token or anything that a user typed."""

import logging
import traceback
from typing import Any

import discord

from tablehand.store.rows import StoreError


def _summary(error: BaseException) -> str:
    name = type(error).__qualname__
    if isinstance(error, discord.HTTPException):
        return f"{name}: status {error.status}, code {error.code}"
    return f"{name}: {error}" if isinstance(error, StoreError) else name


class Discreet(logging.Formatter):
    """Gives an exception's type and place, but not its message, which can quote a sheet or a webhook's address."""

    def formatException(self, ei: Any) -> str:
        error: BaseException | None = ei[1]
        described = []
        while error:
            described.append("".join([*traceback.format_tb(error.__traceback__), _summary(error)]))
            error = error.__cause__
        return "\nCaused by:\n".join(described)


def start_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=level.upper(), handlers=[handler])
    # Its lines at the info level hold session ids.
    logging.getLogger("discord").setLevel(max(logging.WARNING, logging.root.level))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
