"""What a move costs the server, how much load it holds, and whether its memory stays flat.

The server is a real `battletable serve`, with its journal on disk. This process is its load, over
loopback. Usage: python -m bench.server [--only cost|most|memory]
"""

import argparse
import asyncio
import os
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import psutil

from bench.server_load import LoadedTable, Tally, load_table

TABLES = 200
#: Moves that each table makes before it is measured, so that its piles and log have grown.
WARM_UP = 30
SLOWEST_P99_MS = 100
FINISHED_GAMES = 1000
_LIFTED = ("tables", "tables_per_peer", "streams", "streams_per_peer", "calls_per_minute")


@dataclass
class Loaded:
    """A server process, its tables, and what was measured of it."""

    process: psutil.Process
    address: str
    tables: list[LoadedTable] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)
    cpu_seconds: float = 0
    seconds: float = 0

    async def grow_to(self, tables: int, warm_up: int) -> None:
        async def warm(table: LoadedTable) -> None:
            for _ in range(warm_up):
                await table.move()

        while len(self.tables) < tables:
            seeds = range(len(self.tables), min(len(self.tables) + 50, tables))
            new = [LoadedTable(self.address, load_table("red-cliffs", 4), seed) for seed in seeds]
            self.tables += new
            await asyncio.gather(*map(warm, new))
        await asyncio.sleep(0.5)
        self.tally, self.cpu_seconds, self.seconds = Tally(), 0, 0

    async def run(self, seconds: int) -> None:
        for table in self.tables:
            table.tally = self.tally
        cpu_before, started = self._cpu(), time.perf_counter()
        await asyncio.gather(*(table.move_each_second(seconds) for table in self.tables))
        self.seconds += time.perf_counter() - started
        await asyncio.sleep(0.1)
        self.cpu_seconds += self._cpu() - cpu_before

    @property
    def move_us(self) -> float:
        return 1e6 * self.cpu_seconds / self.tally.moves

    @property
    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6

    def report(self, name: str) -> None:
        print(
            f"{name:<8}{len(self.tables):>7}{self.tally.moves / self.seconds:>9.0f}"
            f"{self.move_us:>13.0f}{self.tally.delay_ms(0.5):>8.1f}"
            f"{self.tally.delay_ms(0.99):>8.1f}{self.megabytes:>6.0f}",
            flush=True,
        )

    def _cpu(self) -> float:
        times = self.process.cpu_times()
        return times.user + times.system


@asynccontextmanager
async def started(module: str, *arguments: str) -> AsyncIterator[Loaded]:
    """Ends by killing the server, which leaves its tables in the journal."""
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-m", module, *arguments, stdout=asyncio.subprocess.PIPE
    )
    assert child.stdout
    address = (await child.stdout.readline()).decode().split()[-1]
    loaded = Loaded(psutil.Process(child.pid), address)
    try:
        yield loaded
    finally:
        await asyncio.gather(*(table.close() for table in loaded.tables))
        for process in (loaded.process, *loaded.process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        await child.wait()


def serve_command(folder: str) -> list[str]:
    return [
        *("battletable_cli", "serve", "--host", "127.0.0.1", "--port", "0", "--no-discovery"),
        *("--data-dir", folder, "--log-level", "warning"),
        *(f"--limit={name}=1000000" for name in _LIFTED),
    ]


async def time_to_start(folder: str) -> float:
    began = time.perf_counter()
    async with started(*serve_command(folder)):
        return time.perf_counter() - began


async def measure_cost(folder: str) -> list[str]:
    empty_start = await time_to_start(folder)
    async with started(*serve_command(folder)) as real:
        await real.grow_to(TABLES // 10, WARM_UP)
        await real.run(15)
        real.report("server")
        await real.grow_to(TABLES, WARM_UP)
        await real.run(5)
        updates = len(real.tally.delays) / real.tally.moves
        size = real.tally.update_bytes // len(real.tally.delays)
        async with started("bench.server_bare", str(updates), str(size)) as bare:
            await bare.grow_to(TABLES, 3)
            await real.grow_to(TABLES, 0)
            # In turns, so that both meet the same noise from the rest of the machine.
            for _ in range(4):
                await bare.run(5)
                await real.run(5)
            real.report("server")
            bare.report("bare")
        cost = real.move_us / bare.move_us
        await real.grow_to(TABLES, 0)
        for table in real.tables:
            table.stream_a_move = True
        await real.run(10)
        real.report("server*")
    restart = await time_to_start(folder)
    return [
        "* With a new stream for each move, as the terminal client and the bots answer.",
        f"Cost: {cost:.2f} times the bare server's CPU (at most 3; goal 1.5)"
        f", with {updates:.1f} updates of {size} bytes a move.",
        f"Restart after a kill with {TABLES} tables: {restart:.1f} s; with none: "
        f"{empty_start:.1f} s.",
    ]


async def measure_most(folder: str) -> list[str]:
    most, give_up_at = 0, time.perf_counter() + 85
    async with started(*serve_command(folder)) as real:
        while time.perf_counter() < give_up_at:
            await real.grow_to((most or TABLES) + 100, 3)
            await real.run(6)
            real.report("server")
            if real.tally.delay_ms(0.99) > SLOWEST_P99_MS or real.seconds > 6.5:
                held = str(most) if most else f"fewer than {TABLES + 100}"
                break
            most = len(real.tables)
        else:
            held = f"{most} or more"
    return [
        f"Most tables with p99 under {SLOWEST_P99_MS} ms, the load on this machine too: {held}."
    ]


async def measure_memory(folder: str) -> list[str]:
    cliffs, lanes = load_table("red-cliffs", 2), load_table("battle-of", 2)
    cliffs.rules.red_cliffs.max_rounds = 1
    lanes.rules.battle_of.points_to_win = 1
    readings = []
    async with started(*serve_command(folder)) as real:
        real.tables = [LoadedTable(real.address, (cliffs, lanes)[n % 2], n) for n in range(10)]
        for games in range(10, FINISHED_GAMES + 1, 10):
            await asyncio.gather(*(table.play_game() for table in real.tables))
            if games % (FINISHED_GAMES // 4) == 0:
                readings.append(f"{real.megabytes:.0f} MB at {games}")
    return [f"Memory by finished games: {', '.join(readings)}."]


PARTS = {"cost": measure_cost, "most": measure_most, "memory": measure_memory}


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    only = parser.parse_args().only
    print("Four-seat Red Cliffs tables, each at one move a second")
    print(f"{'':<8}{'tables':>7}{'moves/s':>9}{'CPU µs/move':>13}  p50 ms  p99 ms    MB")
    findings = []
    for name in [only] if only else PARTS:
        with tempfile.TemporaryDirectory(prefix="battletable-bench-") as folder:
            findings += await PARTS[name](folder)
    print("", *findings, sep="\n")


def allow_many_connections() -> None:
    """Each table has one, and the usual limit on open files may be as low as 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 8192 if hard == resource.RLIM_INFINITY else min(8192, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


if __name__ == "__main__":
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    allow_many_connections()
    asyncio.run(main())
