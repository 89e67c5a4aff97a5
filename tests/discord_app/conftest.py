import pytest

from tests.support.server import Server


@pytest.fixture
async def empty_server(tmp_path):
    server = Server(tmp_path / "bot.db")
    yield server
    await server.database.close()


@pytest.fixture
async def simcord_bot(empty_server):
    return await empty_server.new_bot()


@pytest.fixture
async def server(empty_server, simcord_env):
    await empty_server.populate(simcord_env)
    return empty_server


@pytest.fixture
async def game(server):
    await server.seat_party()
    return server
