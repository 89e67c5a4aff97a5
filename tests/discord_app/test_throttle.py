from tablehand.discord_app.throttle import TABLE_BURST, USER_BURST, USER_RATE, Throttle
from tablehand.engine.request import Caller, Place, Request


def request(user, channel="tavern"):
    return Request(Caller(str(user), "Ana"), Place(channel, "server"))


def admitted(throttle, requests):
    return sum(throttle.objection(each) is None for each in requests)


def test_a_user_has_a_burst_and_then_a_steady_rate():
    now = 0
    throttle = Throttle(lambda: now)
    assert admitted(throttle, [request(1)] * 1000) == USER_BURST
    now = 2
    assert admitted(throttle, [request(1)] * 1000) == 2 * USER_RATE


def test_one_users_flood_leaves_the_table_its_share():
    throttle = Throttle(lambda: 0)
    admitted(throttle, [request(0)] * 1000)
    assert admitted(throttle, map(request, range(1, 1000))) == TABLE_BURST - USER_BURST


def test_linked_channels_share_a_limit_that_other_tables_do_not_feel():
    throttle = Throttle(lambda: 0)
    throttle.learn("tavern", "table:1")
    throttle.learn("cellar", "table:1")
    admitted(throttle, map(request, range(1000)))
    assert "This table" in throttle.objection(request("new", "cellar"))
    assert throttle.objection(request("new", "elsewhere")) is None
