import random
import re
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battletable.v1.update_pb2 import Update
from battletable_games.chance_sources import SeededChance
from battletable_games.errors import GameError
from battletable_games.game import Setup
from battletable_games.messages import write_events
from battletable_games.plain_text import text_fault
from battletable_games.records.record import Mover, Record
from battletable_games.records.store import list_records, read_record, save_record
from battletable_games.records.text import MOST_BYTES, RecordError, format_record, parse_record
from battletable_games.registry import GAMES
from battletable_games.steps import end_pause, make_move

FIXTURES = Path(__file__).with_name("records")
each_game = pytest.mark.parametrize("game_id", GAMES)


@cache
def played(game_id, seed=1):
    """A random game's record, and the notices of each of its steps."""
    game = GAMES[game_id]
    setup = Setup(game.shapes[0], game.default_rules)
    state, chance, rng = game.new_state(setup), SeededChance(seed), random.Random(seed)
    transitions = []
    while not state.is_over():
        if state.can_advance():
            transitions.append(end_pause(game, state, chance))
        else:
            seat = rng.choice(state.owing())
            transitions.append(make_move(game, state, seat, rng.choice(state.moves(seat)), chance))
        state = transitions[-1].state
    record = Record(
        game=game,
        setup=setup,
        names=("Zoë", ' "[/]": \\ '),
        steps=tuple(transition.step for transition in transitions),
        winners=tuple(state.winners()),
        table_id="../K7PM",
        title="Friday",
        finished=datetime(2030, 1, 31, 19, 45, tzinfo=UTC),
    )
    return record, transitions


def told(record, transitions):
    messages = []
    for transition in transitions:
        for notice in transition.notices:
            messages.append((notice.audience, update := Update()))
            write_events(record.game, [notice.event], record.setup.rules, record.names, update)
    return messages


def same(record, other):
    """Rules are compared as messages, since a compiled value need not define equality."""
    rules = [each.game.write_rules(each.setup.rules) for each in (record, other)]
    return rules[0] == rules[1] and replace(other, setup=record.setup) == record


@each_game
def test_a_record_replays_the_live_game_without_any_random_generator(game_id, monkeypatch):
    record, live = played(game_id)
    text = format_record(record)
    monkeypatch.delattr(random, "Random")
    monkeypatch.delattr(random, "SystemRandom")
    again = parse_record(text, GAMES)
    assert same(record, again)
    assert told(again, again.transitions()) == told(record, live)


@each_game
def test_the_first_formats_records_still_open_and_play_the_same(game_id):
    record = read_record(FIXTURES / f"{game_id}-format-1.txt", GAMES)
    assert (record.game.id, record.names[0]) == (game_id, "North")
    last = [*record.transitions()][-1].state
    assert last.is_over()
    assert tuple(last.winners()) == record.winners != ()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \r\r\n\n"])
def test_a_record_saved_again_by_an_editor_reads_the_same(tmp_path, encoding, line_end):
    record, _ = played("battle-of")
    path = tmp_path / "mon été.txt"
    path.write_bytes(format_record(record).replace("\n", line_end).encode(encoding))
    assert same(record, read_record(path, GAMES))


@each_game
def test_a_record_cut_anywhere_is_refused(game_id):
    text = format_record(played(game_id)[0]).rstrip()
    for length in [*random.Random(1).sample(range(30, len(text)), 25), len(text) - 1]:
        with pytest.raises(RecordError, match=r"line \d+: .*cut"):
            parse_record(text[:length], GAMES)


@each_game
def test_any_line_that_is_dropped_or_doubled_is_refused_near_its_place(game_id):
    lines = format_record(played(game_id)[0]).splitlines()
    content = [index for index, line in enumerate(lines) if line and not line.startswith("check")]
    for index in random.Random(1).sample(content, 20):
        for copies in (0, 2):
            edited = [*lines[:index], *[lines[index]] * copies, *lines[index + 1 :]]
            with pytest.raises(RecordError) as refused:
                parse_record("\n".join(edited), GAMES)
            assert index - 4 <= int(re.match(r"line (\d+)", str(refused.value))[1]) <= index + 45


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("record: 1", "record: 3", "line 1: .*format 3.*newer"),
        ("battletable record", "hello", "line 1: this is not a Battle Table record"),
        ("game: battle-of", "game: chess", "line 2: there is no game 'chess'"),
        ('"Friday"', '"Monday"', "edited or cut between line 1 and here"),
        ('"Friday"', '"\\u001b[2J"', "line 4: 'title' has a control character"),
        ("2030-01", "2030-13", "line 5: .* is not a time"),
        ("seats: 2", "seats: 3", "cannot be played with 3 seats"),
        ('"points_to_win": 9', '"points_to_win": 900', "line 11: .*points_to_win"),
        ('"points_to_win"', '"pints_to_win"', "line 11: the rules cannot be read"),
        ('"points_to_win": 9', '"points_to_win": ' + "[" * 5000, "line 11: .*limit of 16"),
        ("Friday", "x" * 200_000, "line 4: .*limit of 100,000"),
        ("table: go on", "0: rout", r"line 14: seat 0 may not play 'rout'"),
    ],
    ids=range(12),
)
def test_an_edit_is_refused_with_its_place_and_cause(old, new, cause):
    text = format_record(played("battle-of")[0])
    assert old in text
    with pytest.raises(RecordError, match=cause):
        parse_record(text.replace(old, new, 1), GAMES)


@each_game
@settings(max_examples=150)
@given(st.integers(0, 4000), st.integers(0, 12), st.text(max_size=6) | st.text('[]{}":,\\-0e. \n'))
def test_fuzzed_text_is_the_same_record_or_a_printable_refusal(game_id, start, length, inserted):
    record, _ = played(game_id)
    text = format_record(record)
    try:
        again = parse_record(text[:start] + inserted + text[start + length :], GAMES)
    except RecordError as error:
        assert text_fault(str(error), 500) is None
    else:
        assert same(record, again)


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (tmp_path / "big.txt").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    with pytest.raises(GameError, match=r"big\.txt.*limit"):
        read_record(tmp_path / "big.txt", GAMES)


def test_saving_stays_in_the_folder_and_overwrites_nothing(tmp_path):
    record, _ = played("battle-of")
    rival = replace(record, title="The same table and minute")
    paths = [save_record(each, tmp_path / "records") for each in (record, rival, record)]
    assert paths[0] == paths[2] != paths[1]
    (tmp_path / "records" / "notes.txt").write_text("not a record")
    listed = list_records(tmp_path / "records", GAMES)
    assert {path: heading.title for path, heading in listed.items()} == {
        paths[0]: record.title,
        paths[1]: rival.title,
    }


def resigned_after_a_change_of_hands():
    record, _ = played("battle-of")
    first, second, *_ = (index for index, step in enumerate(record.steps) if step.seat == 0)
    movers = {first: Mover("Ada"), second: Mover("Ada's stand-in", stand_in=True)}
    changes = {"other_movers": movers, "resigned_seat": 0, "winners": (1,), "practice": True}
    return replace(record, steps=record.steps[:30], **changes)


def test_the_second_format_keeps_who_moved_who_resigned_and_the_mark_of_practice():
    record = resigned_after_a_change_of_hands()
    text = format_record(record)
    assert text.startswith("battletable record: 2") and same(record, parse_record(text, GAMES))


def test_the_second_formats_record_still_opens_and_its_log_credits_each_player():
    log = list(read_record(FIXTURES / "battle-of-format-2.txt", GAMES).public_log())
    assert (log[0], log[7], log[-1]) == ("Ada draws 7 cards.", "Zoë draws 4 cards.", "Zoë resigns.")


@pytest.mark.parametrize(
    ("changes", "words"),
    [({"winners": (0,)}, "the other is then the winner"), ({"steps": ()}, "nobody can resign")],
)
def test_a_resignation_that_cannot_be_is_refused(changes, words):
    with pytest.raises(RecordError, match=words):
        parse_record(format_record(replace(resigned_after_a_change_of_hands(), **changes)), GAMES)
