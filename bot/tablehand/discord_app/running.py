"""Starts the bot."""

from tablehand.engine.dispatch import Engine


async def run(engine: Engine, token: str, log_level: str) -> None:
    raise NotImplementedError
