"""Outside programs in the arena."""

import asyncio
import json
import shlex
import signal
import subprocess
import sys
from dataclasses import dataclass

import pytest

from battletable.v1.table_pb2 import Rules
from battletable_ai.arena import referee as in_process
from battletable_ai.arena.entrants import Bot
from battletable_ai.arena.match import Forfeit, Match
from battletable_bot.arena_entrant import function_entrant
from battletable_cli.errors import CommandError
from battletable_cli.harness.program_entrant import program_entrant
from battletable_cli.harness.referee import play_scheduled
from tests.cli.check.programs import breeder, faulty, hurry_once_it_exists, survivors
from tests.support.commands import BATTLETABLE, PATIENCE, refusal, run, wait_until

SHORT = {
    "battle-of": Rules(battle_of={"points_to_win": 3}).SerializeToString(),
    "red-cliffs": Rules(red_cliffs={"max_rounds": 1}).SerializeToString(),
}


def name_of(command):
    return f"run:{shlex.join(command)}"


def program(fault="none"):
    return program_entrant(name_of(faulty(fault)), PATIENCE)


def outcomes(game, players, games, play=play_scheduled, team_size=1):
    match = Match(game, tuple(players), games, 7, team_size, SHORT[game])
    return [play(match, scheduled) for scheduled in match.schedule()]


@dataclass
class FirstOption:
    """Plays in this process as the test's program does in its own."""

    name: str = "first"

    def sit(self, seat, seed, shape):
        return lambda decision: decision.moves[0]


@dataclass
class Noting:
    """`greedy`, keeping each decision's options."""

    seen: set
    name: str = "noting"

    def sit(self, seat, seed, shape):
        greedy = Bot("greedy").sit(seat, seed, shape)

        def choose(decision):
            with pytest.raises(RuntimeError):  # A slow bot would otherwise stop the server.
                asyncio.get_running_loop()
            self.seen.add((seat, *decision.moves))
            return greedy(decision)

        return choose


@pytest.mark.parametrize("game", SHORT)
def test_a_program_gets_the_same_paired_deals_as_any_player(game):
    here, there = set(), set()
    expected = outcomes(game, [FirstOption(), Noting(here)], 2, in_process.play_scheduled)
    assert outcomes(game, [program(), Noting(there)], 2) == expected
    # Over the network a seat is also asked for a Peng that is about to be outranked.
    assert here <= there
    assert {seat for seat, *_ in there} == {0, 1}


def test_a_team_of_programs_plays_a_python_function(tmp_path):
    (tmp_path / "mine.py").write_text("def choose(view, prompt):\n    return prompt.options[0]\n")
    players = [program(), function_entrant(str(tmp_path / "mine.py"), PATIENCE)]
    (outcome,) = outcomes("red-cliffs", players, 1, team_size=2)
    assert not outcome.forfeits
    assert outcome.winner in (0, 1)


def test_of_two_programs_the_one_that_crashes_forfeits_from_either_seat():
    for outcome in outcomes("battle-of", [program(), program("crashes-at-battle_of")], 2):
        assert outcome.winner == 0
        assert outcome.forfeits == (Forfeit(1, "it exited with status 1 before the result."),)


def test_a_stand_in_finishes_for_a_program_that_gives_up_its_seat(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from battletable_bot import play\n"
        "play(lambda view, prompt: print('time:', prompt.time_left.seconds > 60) or 1 / 0)\n"
    )
    failing = program_entrant(name_of([sys.executable, str(tmp_path / "mine.py")]), PATIENCE)
    players = (failing, Bot("greedy"), Bot("random"))
    match = Match("red-cliffs", players, 1, 7, 1, SHORT["red-cliffs"], recorded=True)
    outcome = play_scheduled(match, match.schedule()[0])
    assert outcome.winner == 1
    assert outcome.forfeits == (Forfeit(0, "it exited with status 1 before the result."),)
    assert {"time: True", "ZeroDivisionError: division by zero"} <= {
        *outcome.output[0][1].split("\n")
    }
    assert "(then a stand-in)" in outcome.record


def test_a_program_that_hangs_forfeits(tmp_path, monkeypatch):
    hurry_once_it_exists(tmp_path / "hanging", monkeypatch)
    (outcome,) = outcomes("battle-of", [program("hangs"), Bot("random")], 1)
    assert outcome.winner == 1
    assert outcome.forfeits == (Forfeit(0, "it did not answer a prompt within 120 s."),)


def test_a_result_stands_whatever_the_program_does_after_it(tmp_path, monkeypatch):
    hurry_once_it_exists(tmp_path / "hanging", monkeypatch)
    (outcome,) = outcomes("battle-of", [program("stays"), Bot("random")], 1)
    assert not outcome.forfeits


def test_the_report_tells_of_forfeits():
    players = f"{name_of([sys.executable, '-c', 'exit(4)'])},random"
    arena = ["arena", "--game", "battle-of", "--players", players, "--games", 2]
    assert "forfeited 2 games: it exited with status 4 before joining." in run(*arena).stdout
    first, second = json.loads(run(*arena, "--workers", 1, "--json").stdout)["players"]
    assert (first["forfeits"], first["win_rate"], second["win_rate"]) == (2, 0, 1)


@pytest.mark.skipif(sys.platform != "win32", reason="`make test-wine` runs it")
def test_a_program_in_a_folder_needs_no_exe_after_its_name():
    command = [sys.executable.removesuffix(".exe"), *faulty("none")[1:]]
    played = outcomes("battle-of", [program_entrant(name_of(command), PATIENCE), Bot("greedy")], 2)
    assert played == outcomes(
        "battle-of", [FirstOption(), Bot("greedy")], 2, in_process.play_scheduled
    )


def test_a_command_is_split_into_words_and_never_given_to_a_shell():
    text = f"run:{shlex.quote(sys.executable)} 'my bot.py' $HOME; #1"
    assert program_entrant(text, 1).command == (sys.executable, "my bot.py", "$HOME;", "#1")


@pytest.mark.parametrize(
    ("text", "message"),
    [("run:", "A command must follow"), ("run:'bot", "Cannot read"), ("run:no-bot", "no such")],
)
def test_a_bad_command_stops_the_match_before_it_starts(text, message):
    with pytest.raises(CommandError, match=message):
        program_entrant(text, 1)


def test_a_command_is_never_sent_to_a_cluster():
    players = f"{name_of(faulty())},random"
    # Not an address, so that nothing is called even if the refusal is lost.
    assert "only on this machine" in refusal("arena", "--players", players, "--scheduler", "x://")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_no_process_is_left_when_the_arena_is_interrupted(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    pids, script = tmp_path / "pids", tmp_path / "breeder.py"
    python, _, code, *arguments = breeder(pids, 600)
    script.write_text(code)
    players = f"{name_of([python, str(script), *arguments])},random"
    command = [*BATTLETABLE, "arena", "--players", players, "--workers", "2", "--timeout", "600"]
    with subprocess.Popen(command) as arena:
        try:
            wait_until(pids.exists)
        finally:
            arena.send_signal(signal.SIGINT)
        assert arena.wait(PATIENCE) != 0
    wait_until(lambda: not survivors(pids))
