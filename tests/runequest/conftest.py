import pytest


@pytest.fixture
def game(runequest):
    """`game.add("Maro", ...)` makes Ana's character. At ENC 6, fatigue changes no roll."""

    def add(name, stats="", player="Ana"):
        whose = f" player:{player}" if player else ""
        runequest(f'/char new name:{name} stats:"enc 6, {stats}"{whose}')

    runequest.add = add
    return runequest
