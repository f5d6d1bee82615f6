"""Python bots in the arena, each in a process of its own."""

import sys
from dataclasses import replace
from textwrap import dedent

import psutil
import pytest

from battletable.v1.table_pb2 import Rules
from battletable_ai.arena.entrants import Bot
from battletable_ai.arena.match import Forfeit, Match
from battletable_ai.arena.referee import play_scheduled
from battletable_bot.arena_entrant import function_entrant
from battletable_bot.idle_bots import stop_idle
from battletable_bot.own_function import split_function_name
from battletable_games.errors import SetupError
from battletable_games.records.store import read_record
from battletable_games.registry import GAMES
from tests.support.commands import PATIENCE, is_alive, wait_until

SHORT = {
    "battle-of": Rules(battle_of={"points_to_win": 3}).SerializeToString(),
    "red-cliffs": Rules(red_cliffs={"max_rounds": 1}).SerializeToString(),
}


@pytest.fixture
def entrant(tmp_path):
    def make(source, folder="mine", patience=PATIENCE, **neighbours):
        (tmp_path / folder).mkdir()
        for name, text in {"my bot": source, **neighbours}.items():
            (tmp_path / folder / f"{name}.py").write_text(dedent(text))
        return function_entrant(str(tmp_path / folder / "my bot.py"), patience)

    yield make
    stop_idle()


def outcomes(*players, games=1, game="battle-of", team_size=1):
    match = Match(game, players, games, 7, team_size, SHORT[game], recorded=True)
    return [play_scheduled(match, scheduled) for scheduled in match.schedule()]


def choosing(statement):
    body = f"    {statement}\n    return prompt.options[0]"
    return f"import os, re, sys\ndef choose(view, prompt):\n{body}"


def moves(outcome):
    return outcome.record.partition("table: go on")[2].split("check:")[0]


def test_a_function_gets_the_protocols_messages_and_its_time(entrant):
    mine = entrant("""
        def choose(view, prompt):
            assert getattr(view, view.game.replace("-", "_")).seat == view.seat
            assert view.events[-1].text and prompt.text and all(o.label for o in prompt.options)
            assert view.table.rules.WhichOneof("game") and len(view.table.seats) == 2
            print(view.game, prompt.time_left.seconds)
            return prompt.options[0]
    """)
    for game in SHORT:
        second_seat = outcomes(mine, Bot("random"), games=2, game=game)[1]
        assert not second_seat.forfeits
        assert second_seat.output[0][0] == 1
        assert set(second_seat.output[0][1].splitlines()) == {f"{game} {PATIENCE}"}


def test_a_bot_can_sample_worlds_in_its_process(entrant):
    mine = entrant("""
        import random
        def choose(view, prompt):
            options = view.sample_world(random.Random(0)).options(view.seat)
            assert len(options) == len(prompt.options)
            return prompt.options[0]
    """)
    for game in SHORT:
        assert not outcomes(mine, Bot("random"), game=game)[0].forfeits


def test_two_bots_each_import_their_own_neighbours(entrant):
    source = "import strategy\n" + choosing("print(strategy.NAME)")
    old, new = (entrant(source, name, strategy=f"NAME = {name!r}") for name in ("old", "new"))
    (outcome,) = outcomes(old, new)
    assert [set(text.split()) for _, text in outcome.output] == [{"old"}, {"new"}]


def test_random_follows_the_deal_and_not_the_games_before(entrant):
    mine = entrant("import random\ndef choose(v, p): return random.choice(p.options)")
    match = Match("battle-of", (mine, Bot("greedy")), 4, 7, 1, SHORT["battle-of"], recorded=True)
    in_order = [moves(play_scheduled(match, scheduled)) for scheduled in match.schedule()]
    alone = replace(match, only_deal=1)
    assert [moves(play_scheduled(alone, each)) for each in alone.schedule()] == in_order[2:]


def test_a_file_that_seeds_random_itself_keeps_its_sequence(entrant):
    mine = entrant("import random\nrandom.seed(1)\n" + choosing("print(random.randrange(100))"))
    assert outcomes(mine, Bot("random"))[0].output[0][1].split()[:3] == ["17", "72", "97"]


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("return {}['x']", "KeyError: 'x' (line 3)"),
        (
            "import strategy; strategy.fail()",
            "ZeroDivisionError: division by zero (strategy.py, line 2)",
        ),
        ("sys.exit(0)", "SystemExit: 0 (line 3)"),
        ("input()", "EOFError: EOF when reading a line (line 3)"),
        ("return 1", "NotAnOptionError: The bot must return one of `prompt.options`, not 1."),
        ("os._exit(0)", "it exited with status 0."),
    ],
)
def test_a_bot_that_fails_forfeits_with_the_cause(entrant, statement, reason):
    mine = entrant(choosing(statement), strategy="def fail():\n    1 / 0")
    for outcome in outcomes(mine, Bot("random"), games=2):
        assert (outcome.winner, outcome.forfeits) == (1, (Forfeit(0, reason),))
        assert outcome.forfeits[0].decision == 0


def test_a_worlds_option_is_named_as_such(entrant):
    mine = entrant(choosing("import random; return view.sample_world(random).options(0)[0]"))
    assert "not a world's Option (deploy 1 " in outcomes(mine, Bot("random"))[0].forfeits[0].reason


def test_an_option_kept_from_an_earlier_prompt_is_not_played_as_another_move(entrant):
    mine = entrant("kept = []\n" + choosing("kept.append(prompt.options[0]); return kept[0]"))
    (forfeit,) = outcomes(mine, Bot("random"))[0].forfeits
    assert forfeit.decision == 1 and forfeit.reason.endswith("in lane 1' of another prompt.")


@pytest.mark.parametrize("option", ["type(prompt.options[0])(id=1)", "prompt.options.pop(0)"])
def test_an_option_may_be_a_bare_id_or_be_taken_from_the_list(entrant, option):
    assert not outcomes(entrant(choosing(f"return {option}")), Bot("random"))[0].forfeits


def test_a_path_may_start_at_the_home_folder(entrant, tmp_path, monkeypatch):
    mine = entrant(choosing("pass"))
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert split_function_name("~/mine/my bot.py:choose") == (mine.file.path, "choose")


def test_a_record_marks_a_sides_moves_from_its_failure_on(entrant, tmp_path):
    mine = replace(entrant(choosing("assert prompt.id < 3")), name="Ada")
    for outcome in outcomes(mine, Bot("random"), games=2, game="red-cliffs", team_size=2):
        (tmp_path / "game.txt").write_text(outcome.record, encoding="utf-8")
        record = read_record(tmp_path / "game.txt", GAMES)
        failed = outcome.forfeits[0].seat
        first = [n for n, step in enumerate(record.steps) if step.seat == failed][2]
        for n, step in enumerate(record.steps):
            if step.seat is not None:
                own = ("Ada", False) if n < first else ("Ada's stand-in", True)
                assert record.mover(n) == (("random", False) if (step.seat - failed) % 2 else own)


def test_a_bot_that_hangs_is_ended_with_its_children_and_its_place_is_kept(entrant):
    start = "print(subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)']).pid)"
    # This match never lets go of the interpreter.
    hang = "re.match('(a*)*b', 'a' * 99)"
    mine = entrant(choosing(hang) + f"\nimport subprocess\n{start}", patience=1)
    (child,) = [
        each for each in psutil.Process().children(True) if "time.sleep" in each.cmdline()[-1]
    ]
    (outcome,) = outcomes(mine, Bot("random"))
    assert outcome.forfeits == (Forfeit(0, "it did not answer within 1 s."),)
    assert outcome.forfeits[0].trace.endswith('my bot.py", line 3 in choose\n')
    if sys.platform != "win32":
        wait_until(lambda: not is_alive(child))


def test_a_flood_of_output_keeps_its_end(entrant):
    flood = "prompt.id == 1 and print(*['x' * 999] * 3000, 'last', sep='\\n', end='')"
    (outcome,) = outcomes(entrant(choosing(flood)), Bot("random"))
    lines = outcome.output[0][1].splitlines()
    assert (lines[0], lines[-1]) == (f"[{3002 - len(lines):,} earlier lines are left out]", "last")
    assert not outcome.forfeits and len(lines) < 1100


def test_one_crash_does_not_void_the_game_for_the_others(entrant):
    # The stand-in is the best player here, so the runner-up has to be found.
    players = entrant(choosing("1 / 0")), *[Bot("random")] * 3
    finished = outcomes(*players, games=4, game="red-cliffs")
    stand_in_won = [g for g in finished if f"winners: {g.forfeits[0].seat}" in g.record]
    assert any(game.winner in (1, 2, 3) for game in stand_in_won)
    assert all(game.winner != 0 and len(game.forfeits) == 1 for game in finished)


def test_of_two_bots_that_fail_the_first_forfeits(entrant):
    early, late = (entrant(choosing(f"assert prompt.id < {n}"), f"at{n}") for n in (1, 5))
    for outcome in outcomes(early, late, games=2):
        assert (outcome.winner, [each.entrant for each in outcome.forfeits]) == (1, [0])
        assert "assert prompt.id < 5" in outcome.output[0][1]
        assert outcome.output[0][1].startswith("It failed too, but had won by then:")


def test_a_class_is_made_for_each_seat_and_told_the_result(entrant):
    mine = entrant("""
        class Bot:
            def __init__(self):
                self.asked = []

            def choose(self, view, prompt):
                self.asked.append((view.seat, prompt.id))
                return prompt.options[0]

            def game_over(self, view, winners):
                assert self.asked == [(view.seat, n + 1) for n in range(len(self.asked))]
                print(winners, view.red_cliffs.phase > 0)
                raise OSError("cannot save")
    """)
    for outcome in outcomes(mine, Bot("greedy"), games=2, game="red-cliffs", team_size=2):
        side = outcome.scheduled.entrants.index(outcome.winner)
        assert not outcome.forfeits and len(outcome.output) == 2
        for _, text in outcome.output:
            assert text.startswith(f"{[side, side + 2]} True\nAfter the game: OSError: cannot save")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def other(): pass", "no function 'choose' and no class 'Bot'"),
        ("class Bot: pass", "no method 'choose'"),
        ("def choose(:", "SyntaxError.*line 1"),
        ("import strategy", r"NameError.*\(strategy.py, line 2\)"),
        ("import os; os._exit(3)", "exited with status 3"),
    ],
)
def test_a_file_that_cannot_be_used_is_named(entrant, source, cause):
    with pytest.raises(SetupError, match=f"my bot.py.*{cause}"):
        entrant(source, strategy="\nunknown")
