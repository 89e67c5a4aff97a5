"""Tells a failure that will pass from a refusal that will not, and tries the first kind again."""

import asyncio
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import TypeVar

import aiohttp
import discord

T = TypeVar("T")


class Outage(Exception):
    """The request may or may not have taken effect, and may well work later. The message is safe to log."""


_FAILED_REQUEST = (discord.HTTPException, aiohttp.ClientError, OSError)
CANNOT_SEND = (Outage, *_FAILED_REQUEST)
RETRY_PAUSES = (0.05, 0.5, 2.0)
"""Seconds. The first two are short, to fall inside the three that an interaction allows."""


async def retrying(request: Callable[[], Awaitable[T]]) -> T:
    """discord.py repeats a request after a 502, but not after a dropped connection, nor always after a 503."""
    pauses = iter(RETRY_PAUSES)
    while True:
        try:
            return await request()
        except _FAILED_REQUEST as error:
            status = error.status if isinstance(error, discord.HTTPException) else None
            if status and status < HTTPStatus.INTERNAL_SERVER_ERROR:
                raise
            if (pause := next(pauses, None)) is None:
                raise Outage(f"status {status}" if status else type(error).__name__) from error
        await asyncio.sleep(pause)
