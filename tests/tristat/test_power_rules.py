import pytest


@pytest.mark.parametrize(
    ("query", "standing", "figure"),
    [
        ("mind control", "house", "penalty of 1"),
        ("control scale", "house", "Control 8"),
        ("probe", "house", "level 1 scan"),
        ("exorcism", "assumed", "5 times"),
        ("extraplanar", "house", "Exorcisable 4"),
        ("take shelter", "house", "1, 2, 4, 8"),
        ("summoning", "house", "1, 5, 10, 50"),
        ("demons", "house", "45 CP"),
        ("concentration", "house", "Level 1: no fighting"),
        ("gadgets", "house", "1 CP a level"),
        ("initiative", "base", "2d10 + ACV"),
    ],
)
def test_an_entry_gives_its_standing_and_figures(tristat, query, standing, figure):
    entry = tristat(f"/rule {query}")
    assert entry["standing"] == standing
    assert figure in entry.public


def test_an_entry_follows_the_tables_setting(tristat):
    tristat("/table set demon_cp_cap value:60")
    assert "caps it at 60 CP" in tristat("/rule demons").public
