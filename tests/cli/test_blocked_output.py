"""A log that nobody reads stops no game."""

import asyncio
import re
from subprocess import PIPE, Popen

from tests.server.wire import connected, play_out, refused
from tests.support.commands import BATTLETABLE, PATIENCE

#: More than fit into a pipe and the queue.
LINES = 2600


async def test_games_go_on_while_the_log_is_blocked_and_lost_lines_are_counted(tmp_path):
    where = ["--host", "127.0.0.1", "--port", "0", "--no-discovery", "--data-dir", tmp_path]
    command = [*BATTLETABLE, "serve", *where, "--log-level", "debug"]
    with Popen(command, stdout=PIPE, stderr=PIPE, text=True) as server:  # noqa: ASYNC220
        try:
            async with asyncio.timeout(PATIENCE):
                address = (await asyncio.to_thread(server.stdout.readline)).split()[-1]
                async with connected(address) as wire:
                    for _ in range(LINES // 100):
                        calls = (refused(wire.table("NONE"), "UNKNOWN_TABLE") for _ in range(100))
                        await asyncio.gather(*calls)
                    await play_out((await wire.seated_game())[1])
                shown = 0
                while "dropped" not in (line := await asyncio.to_thread(server.stderr.readline)):
                    shown += "GetTable is refused" in line
            dropped = int(re.search(r"\d+", line)[0])
            assert shown < LINES <= shown + dropped
        finally:
            server.kill()
