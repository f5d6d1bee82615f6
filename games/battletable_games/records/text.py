"""A record as readable text. docs/records.md describes the format."""

import json
import re
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from google.protobuf import json_format

from battletable.v1 import table_pb2
from battletable_games.errors import GameError
from battletable_games.game import AnyGame, Setup
from battletable_games.plain_text import clean_text, text_fault
from battletable_games.records.record import Mover, Record
from battletable_games.state import State
from battletable_games.steps import Draw, Step, replay_step

VERSION = 2
MOST_BYTES = 16 << 20
MOST_NESTING = 16
LONGEST_LINE = 100_000
LONGEST_TEXT = 1000

# A check after every few steps, rather than one at the end, can say where a file was edited.
_STEPS_PER_CHECK = 20
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')


class RecordError(GameError):
    """Text that is not a whole, unchanged record."""


def format_record(record: Record) -> str:
    """In the oldest format that holds all of it, so that older versions read what they can."""
    lines: list[str] = []
    checksum = 0
    for block in _blocks(record):
        for line in block:
            checksum = _add_to_checksum(checksum, line)
        lines += [*block, f"check: {checksum:08x}", ""]
    return "\n".join(lines)


def parse_record(text: str, games: Mapping[str, AnyGame]) -> Record:
    """Read a record, playing it through the rules. Raises `RecordError`, which names the line."""
    with _reading(text) as lines:
        heading = _read_heading(lines, games)
        if not re.search(r"[\r\n][ \t]*end:", text):
            lines.skip_to_last()  # Or a step that lost half of itself would be called illegal.
        return _read_play(lines, heading)


def parse_heading(text: str, games: Mapping[str, AnyGame]) -> Record:
    """A record without its steps, which is much quicker to read."""
    with _reading(text) as lines:
        return _read_heading(lines, games)


def _blocks(record: Record) -> Iterator[list[str]]:
    setup = record.setup
    rules = json_format.MessageToDict(
        record.game.write_rules(setup.rules), preserving_proto_field_name=True
    )
    needs_2 = record.other_movers or record.practice or record.resigned_seat is not None
    yield [
        f"battletable record: {2 if needs_2 else 1}",
        f"game: {record.game.id}",
        f"table: {_quoted(record.table_id)}",
        f"title: {_quoted(record.title)}",
        f"finished: {record.finished.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
        f"seats: {setup.shape.seats}",
        f"team size: {setup.shape.team_size}",
        *([] if setup.starting_seat is None else [f"starting seat: {setup.starting_seat}"]),
        *(f"seat {seat}: {_quoted(name)}" for seat, name in enumerate(record.names)),
        f"winners: {' '.join(map(str, record.winners)) or 'none'}",
        *([] if record.resigned_seat is None else [f"resigned: {record.resigned_seat}"]),
        *(["practice: yes"] if record.practice else []),
        f"rules: {json.dumps(rules, ensure_ascii=False, sort_keys=True)}",
    ]
    movers = [Mover(name) for name in record.names]
    for first in range(0, len(record.steps), _STEPS_PER_CHECK):
        block = []
        for index, step in enumerate(record.steps[first : first + _STEPS_PER_CHECK], first):
            if (
                step.seat is not None
                and (mover := record.mover(index))
                and mover != movers[step.seat]
            ):
                movers[step.seat] = mover
                kind = "stand-in" if mover.stand_in else "player"
                block.append(f"{kind} {step.seat}: {_quoted(mover.name)}")
            block.append("table: go on" if step.seat is None else f"{step.seat}: {step.move}")
            block += [f"  chance {draw.purpose}: {' '.join(draw.items)}" for draw in step.draws]
        yield block
    yield [f"end: {len(record.steps)} steps"]


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _add_to_checksum(checksum: int, line: str) -> int:
    return zlib.crc32(f"{line.strip()}\n".encode(errors="replace"), checksum)


class _Lines:
    """Hands out `key: value` lines one at a time, and keeps the checksum of those taken."""

    def __init__(self, text: str) -> None:
        found = (match[1].strip() for match in re.finditer(r"([^\r\n]*)(?:\r*\n|\r|\Z)", text))
        self._lines = ((number, line) for number, line in enumerate(found, 1) if line)
        self._next = next(self._lines, None)
        self._checksum = 0
        self._checked_to = 0
        self.number = 0

    @property
    def next_key(self) -> str | None:
        return None if self._next is None else self._next[1].partition(":")[0]

    def take(self, key: str | None = None) -> str:
        if self._next is None:
            raise GameError("the record is cut off here")
        found = self.next_key
        (self.number, line), self._next = self._next, next(self._lines, None)
        if len(line) > LONGEST_LINE:
            raise GameError(f"the line is longer than the limit of {LONGEST_LINE:,} characters")
        if self._next is None and key != "check":
            raise GameError("the record is cut off here")
        if key not in (None, found):
            raise GameError(f"'{key}:' should come here, not {line[:40]!r}")
        if key != "check":
            self._checksum = _add_to_checksum(self._checksum, line)
        return line.partition(":")[2].strip()

    def skip_to_last(self) -> None:
        self._next = max(self._lines, default=self._next)

    def take_number(self, key: str) -> int:
        return _number(self.take(key))

    def take_text(self, key: str) -> str:
        quoted = self.take(key)
        text = _load_json(quoted) if quoted.startswith('"') else None
        if not isinstance(text, str):
            raise GameError(f"'{key}' should be in double quotes")
        if fault := text_fault(text, LONGEST_TEXT):
            raise GameError(f"'{key}' {fault}")
        return text

    def take_check(self) -> None:
        if self.take("check") != f"{self._checksum:08x}":
            raise GameError(
                f"the check does not match, so the record was edited or cut between line "
                f"{self._checked_to + 1} and here"
            )
        self._checked_to = self.number


@contextmanager
def _reading(text: str) -> Iterator[_Lines]:
    lines = _Lines(text)
    try:
        yield lines
    except GameError as error:
        cause = clean_text(str(error), 400).rstrip(".")
        raise RecordError(f"line {max(lines.number, 1)}: {cause}.") from None


def _read_heading(lines: _Lines, games: Mapping[str, AnyGame]) -> Record:
    if lines.next_key != "battletable record":
        raise GameError("this is not a Battle Table record, which starts 'battletable record:'")
    version = lines.take_number("battletable record")
    if not 1 <= version <= VERSION:
        raise GameError(
            f"the record has format {version}, and this version reads formats 1 to {VERSION}. "
            "Open it with a newer Battle Table"
        )
    game_id = lines.take("game")
    if game_id not in games:
        raise GameError(f"there is no game {game_id[:40]!r}; the games are {', '.join(games)}")
    game = games[game_id]
    table_id, title = lines.take_text("table"), lines.take_text("title")
    finished = _moment(lines.take("finished"))
    shape = game.shape(lines.take_number("seats"), lines.take_number("team size"))
    named_starter = lines.next_key == "starting seat"
    starting_seat = lines.take_number("starting seat") if named_starter else None
    names = tuple(lines.take_text(f"seat {seat}") for seat in range(shape.seats))
    winners = tuple(_number(word) for word in lines.take("winners").split() if word != "none")
    resigned_seat = lines.take_number("resigned") if lines.next_key == "resigned" else None
    if resigned_seat is not None and (shape.seats, winners) != (2, (1 - resigned_seat,)):
        raise GameError("only one of two seats can resign, and the other is then the winner")
    practice = lines.next_key == "practice" and lines.take("practice") == "yes"
    setup = Setup(shape, _rules(game, lines.take("rules")), starting_seat)
    lines.take_check()
    return Record(
        game, setup, names, (), winners, table_id, title, finished, {}, resigned_seat, practice
    )


def _read_play(lines: _Lines, heading: Record) -> Record:
    state, record = _read_steps(lines, heading)
    lines.take("end")
    if heading.resigned_seat is not None:
        if state.is_over() or not record.steps:
            raise GameError("the game is not in play here, so nobody can resign")
    elif not state.is_over():
        raise GameError("the game is not over here, so steps are missing")
    elif tuple(state.winners()) != heading.winners:
        raise GameError("the game's winners are not those that the record names")
    lines.take_check()
    if lines.next_key is not None:
        raise GameError("the record ends here, but the file goes on")
    return record


def _read_steps(lines: _Lines, heading: Record) -> tuple[State, Record]:
    game, state = heading.game, heading.game.new_state(heading.setup)
    steps: list[Step] = []
    movers, other_movers = [Mover(name) for name in heading.names], {}
    while (key := lines.next_key) != "end":
        if key == "check":
            lines.take_check()
            continue
        if change := re.fullmatch(f"(player|stand-in) ([0-{len(movers) - 1}])", key or ""):
            movers[int(change[2])] = Mover(lines.take_text(change[0]), change[1] == "stand-in")
            continue
        move = lines.take()
        if key != "table" and not re.fullmatch("[0-9]", key or ""):
            raise GameError(f"a step starts with a seat's number or 'table', not {key!r:.40}")
        step_line, draws = lines.number, []
        while (purpose := lines.next_key or "").startswith("chance "):
            draws.append(Draw(purpose.removeprefix("chance "), tuple(lines.take().split())))
        by_table = key == "table"
        step = Step(None if by_table else int(key or ""), "" if by_table else move, tuple(draws))
        lines.number = step_line
        state = replay_step(game, state, step).state
        if step.seat is not None and movers[step.seat] != Mover(heading.names[step.seat]):
            other_movers[len(steps)] = movers[step.seat]
        steps.append(step)
    return state, replace(heading, steps=tuple(steps), other_movers=other_movers)


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise GameError(f"{text[:40]!r} is not a whole number")
    return int(text)


def _moment(text: str) -> datetime:
    try:
        moment = datetime.strptime(text, "%Y-%m-%dT%H:%M:%SZ").replace(tzinfo=UTC)
    except ValueError:
        raise GameError(f"{text[:40]!r} is not a time like 2030-01-31T19:45:00Z") from None
    # Not every system can show earlier or later times in the local zone.
    if not 1971 <= moment.year <= 2999:
        raise GameError(f"the year {moment.year} is not from 1971 to 2999")
    return moment


def _rules(game: AnyGame, text: str) -> Any:
    content = _load_json(text)
    if not isinstance(content, dict):
        raise GameError("the rules should be a JSON object")
    try:
        return game.read_rules(json_format.ParseDict(content, table_pb2.Rules()))
    except (json_format.ParseError, TypeError, ValueError) as error:
        raise GameError(f"the rules cannot be read: {str(error).splitlines()[0]}") from None


def _load_json(text: str) -> object:
    depth = 0
    for character in _JSON_STRING.sub("", text):
        depth += (character in "[{") - (character in "]}")
        if depth > MOST_NESTING:
            raise GameError(f"brackets are nested deeper than the limit of {MOST_NESTING}")
    try:
        return json.loads(text)
    except ValueError as error:
        raise GameError(f"this is not valid JSON: {error}") from None
