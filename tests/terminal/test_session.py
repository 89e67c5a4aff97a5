import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from tablehand.terminal.completion import CommandCompleter
from tablehand.terminal.session import Session


def test_entered_dice_serve_one_command_and_mark_its_entry(bot):
    entered = bot("/roll 3d100", dice="roll=100,100 luck=7")
    assert entered.rolls["roll"][:2] == [100, 100]
    assert "entered by hand" in entered.outcome.public[0].footer
    assert "entered" not in bot("/roll 3d100").outcome.public[0].footer


@pytest.mark.parametrize(("expression", "face"), [("1d6", 7), ("1d6", 0), ("1dF", 2)])
def test_a_face_that_does_not_fit_the_die_is_refused(bot, expression, face):
    assert f"cannot show {face}" in bot.refuses(f"/roll {expression}", dice=f"roll={face}")


def test_an_unreadable_dice_line_stops_the_next_command_from_rolling_others(bot):
    assert bot.attempt("dice roll=six").kind == "refused"
    assert "cannot read the dice" in bot.refuses("/roll 1d6")
    assert bot("/roll 1d6").entry == 1


def test_a_user_is_the_same_whatever_the_case_and_across_runs(bot):
    bot.attempt("as Ana")
    bot.restart()
    session = Session(bot.engine)
    for line in ("AS @ana", "in #Tavern/Cellar", "# a comment", ""):
        assert bot.wait(session.enter(line)) is None
    assert (session.user, session.request.place.channel, session.request.place.parent) == (
        "Ana",
        "tavern/cellar",
        "tavern",
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("roll 2d6", "starts with a slash"),
        ("as", "1 to 40"),
        ("press", "Say which button"),
        ("press Defend", "no button called Defend"),
        ("submit bonus:1", "No form is open"),
        (f"/roll {'1' * 50_000}", "at most 50,000"),
        ("/\x1b[2Jroll", "called /[2jroll"),
    ],
    ids=range(7),
)
def test_a_bad_line_says_what_to_do(bot, line, words):
    assert words in bot.refuses(line)


def test_press_takes_the_newest_button_that_this_user_can_see_in_this_channel(bot):
    bot("/roll 1d4", user="Ana")
    bot("/roll 1d6 visibility:me", user="Ben")
    bot("/roll 1d8", user="Ana", channel="tavern")
    bot.restart()
    assert "1d4" in bot("press roll-again", user="Ana").public
    bot("/roll 1d6 visibility:me", user="Ben")
    assert "1d6" in bot('press "Roll again"', user="Ben").private["Ben"]


def completions(table, line, user="Ana"):
    session = Session(table.engine)
    session.user = user

    async def completed():
        offers = CommandCompleter(session).get_completions_async(Document(line), CompleteEvent())
        return [line[: len(line) + each.start_position] + each.text async for each in offers]

    return table.wait(completed())


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("/mind con", ["/mind control "]),
        ("pre", ["press "]),
        ("press ro", ["press Roll again"]),
        ("/mind control target:Br", ["/mind control target:Brick Top"]),
        ('/mind control target:"Mesmer, br', ["/mind control target:Mesmer, Brick Top"]),
        ("/mind control target:Gua", []),
        ("/mind control control:3 vis", ["/mind control control:3 visibility:"]),
        ("/mind control visibility:blin", ["/mind control visibility:blind"]),
        ("/nonsense x", []),
    ],
)
def test_tab_completes_commands_options_names_and_buttons(tristat, typed, offered):
    tristat("/char new Guard")
    tristat("/char new Brick Top", user="Ben")
    tristat("/char new Mesmer", user="Ana")
    tristat("/roll 1d6")
    assert completions(tristat, typed) == offered
