"""What a CreateTable request asks for: a new deal, or a finished game's position."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from battletable.v1.lobby_service_pb2 import CreateTableRequest
from battletable_games.errors import GameError
from battletable_games.plain_text import clean_text
from battletable_games.records.record import Record
from battletable_games.records.text import parse_record
from battletable_games.steps import Step
from battletable_server.config import Config
from battletable_server.errors import Reason, Refused
from battletable_server.table.options import TableOptions, read_options
from battletable_server.table.roster import Former, Occupant, Roster


class NewTable(NamedTuple):
    options: TableOptions
    #: With its bots, and no host yet.
    roster: Roster
    steps: Sequence[Step] = ()


def read_new_table(
    request: CreateTableRequest, config: Config, record_of: Callable[[str], Record]
) -> NewTable:
    """`record_of` gives the game that was played at one of this server's tables."""
    if request.HasField("position"):
        position = request.position
        try:
            record = (
                parse_record(position.record, config.games)
                if position.record
                else record_of(position.table_id)
            )
        except GameError as error:
            raise _bad(f"The position's record cannot be read: {error}") from None
        return _from_position(request, record, config)
    options, bots = read_options(request, config), request.bots
    seats = options.setup.shape.seats
    if len(bots) > seats:
        raise _bad(f"{len(bots)} bots do not fit in {seats} seats. Name fewer.")
    roster = Roster((None,) * seats, started=len(bots) == seats and not options.manual_start)
    return NewTable(options, roster.with_bots(enumerate(bots, seats - len(bots))))


def _from_position(request: CreateTableRequest, record: Record, config: Config) -> NewTable:
    step, seat, setup = request.position.step, request.position.seat, record.setup
    last = len(record.steps) - (2 if record.resigned_seat is None else 1)
    if not 0 <= step <= last:
        raise _bad(f"The game is not in play at step {step}. Choose one from 0 to {last}.")
    names = next(islice(record.names_by_step(), step, None))
    # Those who played so far keep the credit for it.
    former = (
        Former(number, Occupant(clean_text(name, config.limits.name_length)), step + 1)
        for number, name in enumerate(names)
    )
    roster = Roster((None,) * len(names), former=tuple(former), practice=True)
    roster.check_seat(seat)
    others = [number for number in roster.empty_seats if number != seat]
    if len(request.bots) != len(others):
        raise _bad(
            f"The position needs a level in `bots` for each other seat: {len(others)} in all."
        )
    whole = CreateTableRequest()
    whole.CopyFrom(request)
    whole.game, (whole.seats, whole.team_size) = record.game.id, setup.shape
    whole.rules.CopyFrom(record.game.write_rules(setup.rules))
    whole.ClearField("starting_seat")
    if setup.starting_seat is not None:
        whole.starting_seat = setup.starting_seat
    roster = roster.with_bots(zip(others, request.bots, strict=True))
    return NewTable(read_options(whole, config), roster, record.steps[: step + 1])


def _bad(message: str) -> Refused:
    return Refused(Reason.BAD_ARGUMENT, message)
