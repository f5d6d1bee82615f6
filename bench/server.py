"""What a move costs the server, how much load it holds, and whether its memory stays flat.

The server is a real `battletable serve`, with its journal on disk. This process is its load, over
loopback, and answers as our clients do: on Act and Interrupt streams that stay open.
"""

import argparse
import asyncio
import gc
import os
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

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
        gc.collect()  # Here only, since a pause in the load would count as the server's delay.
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
            f"{name:<9}{len(self.tables):>7}{self.tally.moves / self.seconds:>9.0f}"
            f"{self.move_us:>13.0f}{self.tally.delay_ms(0.5):>8.1f}"
            f"{self.tally.delay_ms(0.99):>8.1f}{self.megabytes:>6.0f}",
            flush=True,
        )

    def _cpu(self) -> float:
        times = self.process.cpu_times()
        return times.user + times.system


@asynccontextmanager
async def started(*command: str, packages: Path | None = None) -> AsyncIterator[Loaded]:
    """Ends by killing the server, which leaves its tables in the journal."""
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", *command),
        stdout=asyncio.subprocess.PIPE,
        env=os.environ | ({"PYTHONPATH": str(packages)} if packages else {}),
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
        await real.run(8)
        real.report("server")
        await real.grow_to(TABLES, WARM_UP)
        await real.run(5)
        updates = len(real.tally.delays) / real.tally.moves
        size = real.tally.update_bytes // len(real.tally.delays)
        async with started("bench.server_bare", str(updates), str(size)) as bare:
            await bare.grow_to(TABLES, 3)
            await real.grow_to(TABLES, 0)
            # In turns, so that both meet the same noise from the rest of the machine.
            for _ in range(3):
                await bare.run(5)
                await real.run(5)
            real.report("server")
            bare.report("bare")
        cost = real.move_us / bare.move_us
        await real.grow_to(TABLES, 0)
        for table in real.tables:
            table.unary = True
        await real.run(5)
        real.report("Answer")
    restart = await time_to_start(folder)
    return [
        f"Cost: {cost:.2f} times the bare server's CPU (at most 1.5; goal 1.25)"
        f", with {updates:.1f} updates of {size} bytes a move.",
        f"Restart after a kill with {TABLES} tables: {restart:.1f} s; with none: "
        f"{empty_start:.1f} s.",
    ]


async def tables_held(name: str, folder: str, packages: Path | None = None) -> int:
    """Adds tables, ever fewer as the delay grows, until two rounds in a row are too slow."""
    most, misses, step, give_up_at = 0, 0, TABLES, time.perf_counter() + 95
    async with started(*serve_command(f"{folder}/{name}"), packages=packages) as real:
        while misses < 2:
            if time.perf_counter() > give_up_at:
                print(f"Out of time: the {name} may hold more.")
                break
            await real.grow_to(len(real.tables) + step, 3)
            await real.run(5)
            real.report(name)
            share = real.tally.delay_ms(0.99) / SLOWEST_P99_MS
            if share > 1 or real.seconds > 5.5:
                misses += 1
            else:
                most, misses = len(real.tables), 0
            step = 200 if share < 0.15 else 100 if share < 0.5 else 50
    return most


async def measure_most(folder: str, release: Path | None) -> list[str]:
    most = await tables_held("server", folder)
    found = [f"Most tables with p99 under {SLOWEST_P99_MS} ms, the load on this machine: {most}."]
    if release:
        before = await tables_held("release", folder, release)
        ratio = f": {most / before:.2f} times as many (at least 1.2)" if before else ""
        found.append(f"The release, under the same load, holds {before}{ratio}.")
    return found


async def measure_memory(folder: str) -> list[str]:
    cliffs, lanes = load_table("red-cliffs", 2), load_table("battle-of", 2)
    cliffs.rules.red_cliffs.max_rounds = 1
    lanes.rules.battle_of.points_to_win = 1
    readings = []
    async with started(*serve_command(folder)) as real:
        real.tables = [LoadedTable(real.address, (cliffs, lanes)[n % 2], n) for n in range(10)]
        for games in range(10, FINISHED_GAMES + 1, 10):
            await asyncio.gather(*(table.play_game() for table in real.tables))
            gc.collect()
            if games % (FINISHED_GAMES // 4) == 0:
                readings.append(f"{real.megabytes:.0f} MB at {games}")
    return [f"Memory by finished games: {', '.join(readings)}."]


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=("cost", "most", "memory"))
    parser.add_argument("--release", type=Path, help="a folder with a compiled earlier release")
    arguments = parser.parse_args()
    if (release := arguments.release) and not (release / "battletable_server").is_dir():
        parser.error(f"{release} has no battletable_server. Fill it with `pip install --target`.")
    parts: dict[str, Callable[[str], Awaitable[list[str]]]] = {
        "cost": measure_cost,
        "most": lambda folder: measure_most(folder, release),
        "memory": measure_memory,
    }
    print("Four-seat Red Cliffs tables, each at one move a second")
    print(f"{'':<9}{'tables':>7}{'moves/s':>9}{'CPU µs/move':>13}  p50 ms  p99 ms    MB")
    findings = []
    for name in arguments.only or parts:
        with tempfile.TemporaryDirectory(prefix="battletable-bench-") as folder:
            findings += await parts[name](folder)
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
    gc.disable()
    asyncio.run(main())
