import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablehand_grammar.reading import ReadError
from tablehand_grammar.stat_block import MAX_LENGTH, Item, parse_items


def read(text, **options):
    return [str(item) for item in parse_items(text, **options)]


@pytest.mark.parametrize(
    "text",
    [
        "Body 6, MIND: 8; mind shield=2",
        "body 6 mind 8 mind shield 2",
        "\ufeffBody 6\r\nMind 8\r\n\r\n\r\nMind Shield 2\r\n",
        "Body 6\rMind 8\rMind_Shield 2",
        "Body\t6\t\nMind\t8\t\n\t\t\nMind Shield\t2\t",
        "Body\t6\tMind\t8\tMind Shield\t2",
        "Stat\tValue\nBody\t6\nMind\t8\nMind Shield\t2",
        "Body\tMind\tSoul\tMind Shield\n6\t8\t\t2",
        "Body,Mind,Mind Shield\n6,8,2\n,,",
        '"Stat";"Value"\n"Body";"6"\n"Mind";"8"\n"Mind Shield";"2"',
        "Body\n6\nMind\n8\nMind Shield\n2",
        "| Body | Mind | Mind Shield |\n|---|:-:|---|\n| 6 | 8 | 2 |",
        "| Stat | Value |\n| --- | --- |\n| **Body** | 6 |\n| Mind | 8 |\n| Mind Shield | 2 |",
        "# Mesmer\n\nStats:\n- **Body:** 6\n* Mind 8\n\nPowers: Mind Shield 2",
        "```text\n•\tBody\u00a06\n•\tMind\u202f8\n•\tMind\u00a0 Shi\u00adeld 2\u200b\n```",
        "1. Body 6\n2. Mind 8\n3) Mind Shield 2",
        "Body ....... 6\nMind ....... 8\nMind Shield . 2",
        "Body 6 · Mind 8 · Mind Shield 2.",
        "Ｂｏｄｙ：６，Mind\u30008；“Mind Shield” 2",
        "Body:\t6\nMind:\t8\nMind Shield:\t2",
    ],
)
def test_layout_makes_no_difference(text):
    assert read(text) == ["body 6", "mind 8", "mind shield 2"]


@pytest.mark.parametrize(
    "text",
    [
        "broadsword 65% (1d8+1, parry 50%)",
        "Broadsword 65 % [1d8+1; parry 50%]",
        "Broadsword\t65%\t(1d8+1,\tparry 50%)",
        'Broadsword,"65% (1d8+1, parry 50%)"',
        'Broadsword,65%,"(1d8+1, parry 50%)"',
        '"Broadsword 65% (1d8+1, parry 50%)",,',
    ],
)
def test_details_survive_a_spreadsheet(text):
    assert parse_items(text) == [Item("broadsword", "65", ("1d8+1", "parry 50%"))]


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("STR CON SIZ\n14 12 13", ["str 14", "con 12", "siz 13"]),
        ("auto defend\tbody\t6", ["auto defend", "body 6"]),
        ("tags\tTall French", ["tags Tall French"]),
        ("auto defend,TRUE", ["auto defend true"]),
        ("strength +, wits,-, will -1", ["strength +", "wits -", "will -1"]),
        ("no auto defend", ["no auto defend"]),
        ('"AK-47" (tier 3), "lore 2",5', ["ak-47 (tier 3)", "lore 2 5"]),
        ("strategy 1 60%", ["strategy 1 60"]),
        ("Penetrating (Armor) 5", ["penetrating 5 (Armor)"]),
        ("e\u0301pe\u0301e 40%, thieves’ cant 2", ["épée 40", "thieves' cant 2"]),
        ("tough, fast\nbody 6, mind 8", ["tough", "fast", "body 6", "mind 8"]),
        ("level", ["level"]),
        ("", []),
    ],
)
def test_items(text, items):
    assert read(text) == items


def test_details_in_a_cell_of_their_own_give_no_value():
    assert parse_items('shield,"(parry 70%, ap 12)"') == [Item("shield", None, ("parry 70%", "ap 12"))]


def test_a_count_may_come_first_only_where_asked():
    assert read("3 fox, badger", count_first=True) == ["fox 3", "badger"]
    with pytest.raises(ReadError, match="no name"):
        parse_items("3 fox")


def test_items_know_their_lines():
    assert [item.line for item in parse_items("# Title\r\n\r\nbody 6\r\nSkills:\r\n- guns 2")] == [3, 5]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("body 6\nmax hp 1,200", "Line 2: .*If max hp is 1200"),
        ("body 6\n\ndcv – 2", "Line 3: (?s:.*)minus sign"),
        ("hp 20/30", "two items"),
        ("body 6\nsword 65% (1d8", "Line 2: (?s:.*)Close that bracket"),
        ("body\t6\t7", "7 has no name"),
        ("x" * 41 + " 2", "at most 40"),
        ("a" * (MAX_LENGTH + 1), "longer than"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_ambiguous_is_refused_with_its_cause(text, cause):
    with pytest.raises(ReadError, match=cause):
        parse_items(text)


PIECES = ["body", "no ", "name", "skills", "d6", "6", "65%", "é", "**", *' \t\n\r,;:=|"“()[]+-./#•_\\\x00']


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=30), st.booleans())
def test_any_text_gives_named_items_or_a_reason(text, count_first):
    try:
        items = parse_items(text, count_first=count_first)
    except ReadError as error:
        assert 0 < len(str(error)) < 300
    else:
        assert all(item.name and 1 <= item.line <= len(text.splitlines()) for item in items)


NAMES = st.sampled_from(["body", "mind shield", "fast talk", "read/write", "épée", "will-o'-wisp"])
ITEMS = st.builds(
    Item,
    NAMES,
    st.none() | st.integers(-99, 999).map(str) | st.sampled_from(["+", "1d8+1"]),
    st.lists(st.sampled_from(["tier 3", "1d6+1", "parry 50%"]), max_size=2).map(tuple),
    st.booleans(),
)


@given(st.lists(ITEMS, max_size=6), st.sampled_from([", ", ";", "\n", "\r\n\r\n", "\n• ", "\t\n"]))
def test_written_items_read_back(items, between):
    assert read(between.join(map(str, items))) == list(map(str, items))


def test_a_spreadsheet_of_several_characters_is_refused_as_that():
    with pytest.raises(ReadError, match="Line 3: a second row"):
        read("Name,Body,Mind,Soul\nZed,4,5,6\nYan,3,3,3")
    assert len(read("STR\tCON\tSIZ\tDEX\n9\t9\t9\t9\nDodge\t40\tClimb\t50")) == 6
