from hypothesis import given, settings
from hypothesis import strategies as st

from tablehand.discord_app.embeds import pages
from tablehand.engine.delivery.outcome import Card, Message, Outcome, ShownButton
from tablehand.engine.reply import File
from tablehand.text import bold, strike
from tests.support.discord_limits import check_outcome


def descriptions(message):
    return [embed.description for page in pages(message) for embed in page.embeds]


def test_a_long_card_is_split_between_lines_and_loses_none():
    lines = [f"Mook {number} is unhurt" for number in range(900)]
    assert "\n".join(descriptions(Message(cards=[Card(title="All", text="\n".join(lines))]))).split("\n") == lines


def test_a_style_goes_on_across_a_split():
    pieces = "\n".join(descriptions(Message(cards=[Card(title="Roll", text=strike("1, " * 2000 + "1"))]))).split("\n")
    assert len(pieces) > 1
    assert all(piece.startswith("~~1") and piece.endswith("~~") for piece in pieces)


def test_only_the_user_who_is_asked_is_pinged():
    (page,) = pages(Message(cards=[Card(title="<@2> @everyone")], pings=["1", "Ana"]))
    assert page.arguments()["content"] == "<@1>"
    assert [user.id for user in page.arguments()["allowed_mentions"].users] == [1]
    assert not page.arguments()["allowed_mentions"].everyone
    assert not page.arguments()["allowed_mentions"].roles


def test_a_chart_is_shown_in_its_embed():
    (page,) = pages(Message(cards=[Card(title="Odds")]), files=[File("odds.png", b"")])
    assert page.embeds[0].image.url == "attachment://odds.png"


def repeated(most):
    return st.builds(lambda piece, times: piece * times, st.text("a *_\n`@1", max_size=6), st.integers(1, most))


cards = st.builds(Card, title=repeated(60).map("T{}".format), text=repeated(1500) | repeated(1500).map(bold))


@settings(max_examples=60)
@given(st.lists(cards, min_size=1, max_size=14), st.integers(0, 60))
def test_any_message_fits_discord(cards, buttons):
    keys = [ShownButton(label="x" * 90, id=str(number)) for number in range(buttons)]
    message = Message(cards=cards, keys=keys, footer="#12")
    check_outcome(Outcome("1", public=[message]))
    assert [key for page in pages(message) for key in page.buttons] == keys
