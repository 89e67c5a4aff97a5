import pytest

from tests.support.duel import Duel


@pytest.fixture
def duel(tristat):
    return Duel(tristat)
