"""Random commands, presses, DR and undo in every system. `Game.enter` and `Game.round_trip` hold what is checked.

`RANDOM_ROUNDS=100 pytest tests/random_play` plays for longer. A failure prints lines for `tablehand play`.
"""

import os
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from tablehand.engine import request
from tablehand_cogs import SYSTEMS
from tests.random_play.game import Game, commands_of

ROUNDS = int(os.environ.get("RANDOM_ROUNDS", "1"))


@pytest.fixture(autouse=True)
def repeatable_ids(monkeypatch):
    """Ids decide the order of documents, so a seed replays a game only if they repeat too."""
    monkeypatch.setattr(request, "time", SimpleNamespace(time_ns=count(step=1000).__next__, time=lambda: 0))
    monkeypatch.setattr(request, "secrets", SimpleNamespace(token_hex=lambda size: "00" * size))


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_command_in_random_play_breaks_nothing(new_table, system, seed):
    commands, game = commands_of(system), None
    Random(seed).shuffle(commands)
    try:
        for place, command in enumerate(commands):
            if game is None or game.is_over:
                game = Game(new_table(seed=seed), system, f"{seed}.{place}")
            game.play(command)
        if not game.is_over:
            game.export_and_import()
    finally:
        print("\n".join(game.transcript if game else ()))
