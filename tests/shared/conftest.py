import pytest

from tests.support.duel import seat_duellists


@pytest.fixture
def table(tristat, monkeypatch):
    return seat_duellists(tristat, monkeypatch)
