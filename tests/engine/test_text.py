import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablehand import names
from tablehand.text import bold, channel_link, clean, code, markdown, mention, named, plain, strike


@pytest.mark.parametrize(
    ("typed", "rendered"),
    [
        ("**a** _b_ ~~c~~ ||d|| `e`", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\`"),
        ("a\\", "a\\\\"),
        ("# big\n-# small\n> quote\n - item", "\\# big\n\\-# small\n\\> quote\n \\- item"),
        ("1. one\n12. twelve", "1\\. one\n12\\. twelve"),
        ("[free dice](https://example.com)", r"[free dice]\(https\://example.com)"),
        ("@everyone @here", "@\u200beveryone @\u200bhere"),
        ("<@1> <@&2> <#3> <t:4> </a:5>", "\\<@\u200b1> \\<@\u200b&2> \\<#3> \\<t:4> \\</a:5>"),
        ("2d10<=9, 3-1 > 1.5 #2 (@body)", "2d10<=9, 3-1 > 1.5 #2 (@body)"),
    ],
)
def test_a_users_text_stays_text(typed, rendered):
    assert markdown(clean(typed)) == rendered


def test_our_own_styles_and_references_act():
    text = f"{bold(named('A*'))} {strike(1)} {code('a_`b')} {mention('12')} {channel_link('34')}"
    assert markdown(text) == "**A\\*** ~~1~~ `a_ˋb` <@12> <#34>"
    assert plain(text) == "A* 1 a_`b 12 #34"


def test_input_cannot_hold_styles_escapes_or_hidden_direction_marks():
    assert clean(f"{bold('a')}{mention('1')}\x1b[2J\u202eb\r\nc\u2028d") == "a1[2Jb\nc\nd"


@given(st.text(alphabet="\\*_~`|<>@#:/[]()-. \n\x01\x05\x0e\x10a1", max_size=30))
def test_rendering_adds_only_escapes_and_leaves_no_style_mark_bare(typed):
    rendered = markdown(clean(typed))
    assert re.sub(r"\\(.)", r"\1", rendered).replace("\u200b", "") == clean(typed)
    assert not set(re.sub(r"\\.", "", rendered)) & set("\\*_~`|")


@pytest.mark.parametrize("typed", ["auto fire", "AUTO_FIRE", "autofire", "Ａuto–fire"])
def test_names_ignore_case_and_spacing(typed):
    assert names.spelling(typed, ["Auto-Fire"], "feature") == "Auto-Fire"


@pytest.mark.parametrize(("typed", "advice"), [("Gaurd", "Did you mean Guard?"), ("Zzz", "Choose from Guard or Mook.")])
def test_a_near_miss_is_suggested_and_never_guessed(typed, advice):
    with pytest.raises(ValueError, match=re.escape(advice)):
        names.spelling(typed, ["Guard", "Mook"], "character")
