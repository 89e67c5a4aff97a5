import pytest

from tests.support.brawl import Brawl


@pytest.fixture
def brawl(tristat):
    return Brawl(tristat)
