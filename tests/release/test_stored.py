"""The second promise: today's code opens whatever the release has just stored."""

import re

import pytest

from tests.release.seats import ANY_MOVE, SHORT, calls_to
from tests.support.commands import BATTLETABLE, run, served
from tests.support.release import released_command
from tests.support.terminal import on_terminal


def events_of(updates):
    return [event for update in updates for event in update.events]


def test_its_journal_keeps_finished_games_and_plays_on_in_the_others(tmp_path):
    with served(tmp_path, command=released_command()) as server, calls_to(server) as calls:
        finished = [calls.new_table(game) for game in SHORT]
        for table in finished:
            calls.play(table)
        records = [calls.record(table) for table in finished]
        unfinished = [calls.new_table(game, rules={}) for game in SHORT]
        seats = {table: calls.play(table, answers=8) for table in unfinished}
        waiting = calls.new_table("battle-of", title="Zoë’s table")
        server.process.kill()

    with served(tmp_path) as server, calls_to(server) as calls:
        assert [calls.record(table) for table in finished] == records
        for table, (token, before) in seats.items():
            first, *_, last = calls.play(table, token)[1]
            view = first.WhichOneof("view")
            for event in first.events:
                event.ClearField("mover")  # The release had no such field.
            assert list(first.events) == events_of(before)
            assert getattr(first, view) == getattr(before[-1], view)
            assert first.prompt.id == before[-1].prompt.id
            assert last.HasField("result")
        assert calls.play(waiting)[1][0].table.title == "Zoë’s table"

    for number, text in enumerate(records):
        (path := tmp_path / f"{number}.txt").write_text(text, encoding="utf-8")
        then = run("replay", path, command=released_command()).stdout
        assert "Zoë" in then
        assert run("replay", path).stdout == then


@pytest.mark.parametrize(
    ("game", "key"), [("red-cliffs", "max_rounds"), ("battle-of", "points_to_win")]
)
def test_its_rules_file_gives_the_same_rules(game, key, tmp_path):
    exported = run("rules", "--game", game, "--export", command=released_command()).stdout
    edited, changes = re.subn(rf"(?m)^{key} = \d+", f"{key} = 3", exported)
    assert changes == 1
    (tmp_path / "mine.toml").write_text(edited, encoding="utf-8")
    now = run("rules", "--export", "--rules", tmp_path / "mine.toml").stdout
    assert settings_in(now) >= settings_in(edited)


def settings_in(text):
    return {line.partition("#")[0].strip() for line in text.splitlines()}


def test_its_settings_and_saved_seat_lead_back_to_the_game(tmp_path, private_home):
    (tmp_path / "short.toml").write_text("points_to_win = 1")
    play = ("play", "--rules", tmp_path / "short.toml", "--level=greedy", "--fast", "--seed=7")
    with on_terminal(*released_command(), *play, "--name", "Zoë") as terminal:
        terminal.wait_for("Just play")
        terminal.type("\x1b")
        terminal.wait_for("Deploy:")
        terminal.wait_until(lambda: list(private_home.glob("state/seats/*.json")))
        [hand] = [line for line in terminal.text.splitlines() if re.search(r"│\d[CDHS] ", line)]
        terminal.type("\x11")
        assert terminal.exit_status() == 0
    assert "tutorial_offered = true" in (private_home / "config/settings.toml").read_text()

    # Unless the settings are read, the offer of a tutorial comes first again.
    with on_terminal(*BATTLETABLE, *play) as terminal:
        terminal.wait_for("Continue it")
        terminal.type("\r")
        terminal.wait_for(hand.strip())
        terminal.wait_for("the game.", ANY_MOVE)
