import asyncio

import pytest

from battletable_cli.processes.launcher import ProcessLauncher
from battletable_client.channel import Access
from battletable_client.errors import RefusedError, UnreachableError
from battletable_client.retrying import Reconnected
from battletable_client.table_client import SeatClient
from battletable_tui.launcher import LaunchError
from tests.support.tables import connected, following, new_table, until


@pytest.fixture
async def window():
    """Makes the launcher of one more open TUI."""
    launchers = []

    def open_one():
        launchers.append(ProcessLauncher(discovery=False, host="127.0.0.1"))
        return launchers[-1]

    yield open_one
    for launcher in launchers:
        await launcher.stop()


async def let_in(launched):
    return await connected(launched.address, Access(launched.password))


async def test_a_game_against_bots_is_continued_by_a_later_window(window):
    first, second = window(), window()
    async with await let_in(await first.start_private()) as connection:
        before = SeatClient(connection, await new_table(connection, bots=["greedy"]))
        async with following(before):
            await until(lambda: before.update.HasField("prompt"))
    await first.stop()

    async with await let_in(await second.start_private(connection.server.id)) as connection:
        after = SeatClient(connection, before.table_id, token=before.token)
        async with following(after):
            await until(lambda: after.update.HasField("prompt"))
    assert after.update.prompt.options == before.update.prompt.options
    with pytest.raises(LaunchError, match="no longer"):
        await second.start_private("unknown")


async def test_windows_share_the_server_and_a_game_outlives_the_window_that_started_it(window):
    first, second = window(), window()
    launched = await first.start_private()
    assert await second.start_private() == launched
    async with await let_in(launched) as connection:
        player = SeatClient(connection, await new_table(connection, bots=["greedy"]))
        async with following(player) as news:
            await until(lambda: player.update.HasField("prompt"))
            await first.stop()
            await until(lambda: Reconnected() in news)
            await player.answer(player.update.prompt, 1)


async def test_windows_that_open_at_once_get_one_server(window):
    launched = await asyncio.gather(window().start_private(), window().start_private())
    assert launched[0] == launched[1]


async def test_a_private_server_keeps_the_machines_other_users_out(window):
    async with await connected((await window().start_private()).address) as connection:
        with pytest.raises(RefusedError, match="password"):
            await new_table(connection)


async def test_hosting_names_a_port_in_use_and_ends_when_told(window):
    host = window()
    taken = int((await host.start_private()).address.rpartition(":")[2])
    with pytest.raises(LaunchError, match=str(taken)):
        await host.start_hosting("The den", taken, None)
    hosted = await host.start_hosting("The den", 0, "pw")
    async with await let_in(hosted) as connection:
        assert connection.server.name == "The den"
        await host.stop_hosting()
        with pytest.raises(UnreachableError):
            await new_table(connection)
