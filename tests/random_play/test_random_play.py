"""Random commands, presses, DR and undo in every system. `Game.enter` and `Game.round_trip` hold what is checked.

`RANDOM_GAMES=200 pytest tests/random_play` plays for longer. A failure prints lines for `tablehand play`.
"""

import os
from itertools import count
from types import SimpleNamespace

import pytest

from tablehand.engine import request
from tablehand_cogs import SYSTEMS
from tests.random_play.game import Game

GAMES = int(os.environ.get("RANDOM_GAMES", "2"))
STEPS = 70


@pytest.fixture(autouse=True)
def repeatable_ids(monkeypatch):
    """Ids decide the order of documents, so a seed replays a game only if they repeat too."""
    monkeypatch.setattr(request, "time", SimpleNamespace(time_ns=count(step=1000).__next__))
    monkeypatch.setattr(request, "secrets", SimpleNamespace(token_hex=lambda size: "00" * size))


@pytest.mark.parametrize("seed", range(GAMES))
@pytest.mark.parametrize("system", SYSTEMS)
def test_random_play_breaks_nothing(new_table, system, seed):
    game = Game(new_table(seed=seed), system, seed)
    try:
        for _ in range(STEPS):
            if not game.is_over:
                game.step()
    finally:
        print("\n".join(game.transcript))
