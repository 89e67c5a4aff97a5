import pytest


@pytest.fixture
def cast(supers):
    """`cast(Vera="dexterity 1")` makes characters. Vera is Ana's, Bolt is Bo's, and any other is an NPC."""

    def make(**sheets):
        for name, stats in sheets.items():
            player = {"Vera": " player:Ana", "Bolt": " player:Bo"}.get(name, "")
            supers(f'/char new name:{name}{player} stats:"{stats}"')
        return supers

    return make
