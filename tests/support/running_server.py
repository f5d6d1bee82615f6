"""A real server on loopback, in the test's own event loop."""

from contextlib import asynccontextmanager

from battletable_games.registry import GAMES
from battletable_server.config import Config
from battletable_server.server import Server

BOT_KEY = "test-key"
BOT_LEVELS = ("easy", "normal", "hard", "random", "greedy")


def config_for(data_dir, **changes):
    usual = {"games": GAMES, "bot_levels": BOT_LEVELS, "bot_key": BOT_KEY, "host": "127.0.0.1"}
    return Config(data_dir=data_dir, **{**usual, "port": 0, **changes})


@asynccontextmanager
async def running_server(data_dir, **changes):
    """`changes` are fields of `Config`. No bot host is started."""
    server = Server(config_for(data_dir, **changes))
    await server.start()
    server.address = f"127.0.0.1:{server.port}"
    try:
        yield server
    finally:
        await server.stop()
