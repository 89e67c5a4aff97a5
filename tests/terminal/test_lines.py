import pytest

from tablehand.engine.journal.rolls import read_faces
from tablehand.refusal import Refusal, Unknown
from tablehand.terminal import lines
from tablehand_cogs import catalogue


def read(line):
    command, text = lines.split_command(catalogue(), line)
    return command.name, lines.read_options(text, command.options, lines.free_text(command))


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("/roll 2d6 + 1", {"expression": "2d6 + 1"}),
        ("/ROLL   2d6\tVisibility: gm", {"expression": "2d6", "visibility": "gm"}),
        ("/roll visibility：me expression:d20", {"expression": "d20", "visibility": "me"}),
        ('/roll d20+@"fast talk"', {"expression": 'd20+@"fast talk"'}),
        ("/mind control Old Guard task:open the gate", {"target": "Old Guard", "task": "open the gate"}),
        ('/mind control task:say "control:3" twice', {"task": "say control:3 twice"}),
        ("/mind control task:“take control: now”", {"task": "take control: now"}),
        (r'/mind control task:"a \"b\" \\ c\nd"', {"task": 'a "b" \\ c\nd'}),
        ("/mind control task:wait until time:noon", {"task": "wait until time:noon"}),
        ("/char new name:Special Agent: X", {"name": "Special Agent: X"}),
        ("/char new Al stats:body:6, mind:8; tags: tall", {"name": "Al", "stats": "body:6, mind:8; tags: tall"}),
        ("/table GM_add @Sam", {"user": "@Sam"}),
    ],
)
def test_options_are_read_as_people_type_them(line, options):
    assert read(line)[1] == options


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("/rol 2d6", "Did you mean /roll?"),
        ("/mind", "needs one of"),
        ("/mind contrl", "Did you mean /mind control?"),
        ("/char fill name:Al", "no command"),
        ("/roll d20 visiblity:blind", "Did you mean"),
        ("/roll dice:2d6", "cannot place dice:2d6"),
        ("/char list everyone", "no options"),
        ("/char new name:Bob owner:Ana", "cannot place owner:Ana"),
        ('/char new Al stats:"body 5" owner:Ana', "cannot place owner:Ana"),
        ("/mind control target:Guard level:3", "cannot place level:3"),
    ],
)
def test_an_unknown_command_or_option_is_never_taken_for_text(line, words):
    with pytest.raises(Unknown) as refusal:
        read(line)
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("line", "words"), [("/roll d6 expression:d8", "given twice"), ('/mind control task:"open', "never closed")]
)
def test_an_ambiguous_line_is_refused(line, words):
    with pytest.raises(Refusal, match=words):
        read(line)


@pytest.mark.parametrize("text", ["attack=3,4 defence.2=6", "Attack = 3, 4; DEFENSE.2: 6", "attack:3 4, defence.2=+6,"])
def test_faces_are_read_whatever_the_separators(text):
    assert read_faces(text) == {"attack": [3, 4], "defence.2": [6]}


@pytest.mark.parametrize(
    "text", ["", "3,4", "attack=", "attack=3.5", "attack=three", "attack=1 attack=2", "x attack=1"]
)
def test_unreadable_faces_are_refused(text):
    with pytest.raises(Refusal, match="cannot read the dice"):
        read_faces(text)
