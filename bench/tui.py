"""How quickly the TUI appears, and answers a key: `python -m bench.tui`.

Both are measured on a pseudo-terminal, from outside the program, and as ratios within one run.
"""

import asyncio
import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable_cli.processes.launcher import ProcessLauncher
from battletable_client.address import parse_address
from battletable_client.channel import Access
from battletable_client.connection import connect
from battletable_tui.preferences import Preferences, write_preferences
from bench.tui_terminal import Terminal, on_terminal

LAUNCHES = 11
ALTERNATIONS = 15
KEYS_IN_A_ROW = 10
FIRST_SCREEN_TARGET = 2.0
#: "As quickly", give or take what a run's noise allows.
KEY_TARGET = 1.25

_COMMAND = [sys.executable, "-m", "battletable_cli"]
_EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("hidden hands")

Empty().run()
"""
_RIGHT, _LEFT = b"\x1b[C", b"\x1b[D"


def first_screen(command: list[str]) -> float:
    began = time.perf_counter()
    with on_terminal(command) as terminal:
        terminal.wait_for(b"hidden hands")
        return time.perf_counter() - began


def press_keys(terminal: Terminal) -> list[float]:
    """The times from an arrow key to the first byte of the moved cursor."""
    times = []
    for number in range(KEYS_IN_A_ROW):
        terminal.wait_for_quiet(0.05)
        began = time.perf_counter()
        terminal.type(_LEFT if number % 2 else _RIGHT)
        terminal.read()
        times.append(time.perf_counter() - began)
    return times


def compare(terminal: Terminal, bots: list[psutil.Process]) -> tuple[float, float, float]:
    """The bots are paused and let go by turns, so that the machine's drift falls on both alike."""
    idle, thinking, seconds = [], [], 0.0
    used = -sum(bot.cpu_times().user for bot in bots)
    for _ in range(ALTERNATIONS):
        try:
            for bot in bots:
                bot.suspend()
            idle += press_keys(terminal)
        finally:
            for bot in bots:
                bot.resume()
        began = time.perf_counter()
        thinking += press_keys(terminal)
        seconds += time.perf_counter() - began
    used += sum(bot.cpu_times().user for bot in bots)
    return median(idle), median(thinking), used / seconds


async def key_times() -> tuple[float, float, float]:
    """With idle bots, with thinking bots, and the cores that were busy while they thought.

    The player's own table waits for them throughout, so that both times are of one position.
    The bots think at other tables of the same private server.
    """
    launcher = ProcessLauncher(discovery=False)
    try:
        server = await launcher.start_private()
        (server_process,) = psutil.Process().children()
        os.environ["BATTLETABLE_PASSWORD"] = server.password or ""
        async with await connect([parse_address(server.address)], Access(server.password)) as link:
            request = CreateTableRequest(game="battle-of", seats=2, bots=["greedy"])
            table = (await link.call(link.lobby.CreateTable, request)).table
            with on_terminal([*_COMMAND, "join", server.address, "--table", table.id]) as terminal:
                terminal.wait_for(b"Sit down ]")
                terminal.type(b"\r")
                terminal.wait_for(b"Hint")
                time.sleep(3)  # noqa: ASYNC251 (the bots' workers start; nothing else runs here)
                request = CreateTableRequest(game="red-cliffs", seats=4, bots=["hard"] * 4)
                await link.call(link.lobby.CreateTable, request)
                return compare(terminal, server_process.children(recursive=True))
    finally:
        await launcher.stop()


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(BATTLETABLE_HOME=home, BATTLETABLE_DISCOVERY="off")
        # Both programs start from byte code, as installed ones do, after a launch that writes it.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(home, "byte-code"))
        settings = Preferences(name="Ann", tutorial_offered=True)
        write_preferences(Path(home, "config", "settings.toml"), settings)
        commands = [sys.executable, "-c", _EMPTY_APP], _COMMAND
        launches = [[first_screen(command) for command in commands] for _ in range(1 + LAUNCHES)]
        empty, ours = map(median, zip(*launches[1:], strict=True))
        idle, thinking, cores = asyncio.run(key_times())
    met = [
        _report("First screen", ours, "an empty Textual app", empty, FIRST_SCREEN_TARGET),
        _report(f"A key while bots think ({cores:.1f} cores)", thinking, "idle", idle, KEY_TARGET),
    ]
    sys.exit(0 if all(met) else 1)


def _report(what: str, seconds: float, other: str, baseline: float, target: float) -> bool:
    ratio = seconds / baseline
    print(
        f"{what}: {seconds * 1000:.1f} ms; {other}: {baseline * 1000:.1f} ms. "
        f"Ratio {ratio:.2f}, target {target}: {'met' if ratio <= target else 'MISSED'}"
    )
    return ratio <= target


if __name__ == "__main__":
    main()
