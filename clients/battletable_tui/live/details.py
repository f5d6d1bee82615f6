"""A table in words: all that one should know before sitting down."""

from collections.abc import Iterator

from google.protobuf.duration_pb2 import Duration
from textual.content import Content

from battletable.v1 import table_pb2
from battletable.v1.lobby_service_pb2 import ListGamesResponse
from battletable.v1.table_pb2 import Seat, SeatRequest, Table
from battletable_games.manifest import manifests
from battletable_games.phrases import counted
from battletable_tui.kits import shape_words, title_of
from battletable_tui.look.text import clip, columns, fit, plain

TEAMS = ("red", "blue", "green", "white")


def table_name(table: Table, private_server: bool = False) -> str:
    return (
        title_of(table.game)
        if private_server
        else f"{table.title or title_of(table.game)} ({table.id})"
    )


def free_seats(table: Table) -> int:
    return sum(seat.occupant == table_pb2.OCCUPANT_EMPTY for seat in table.seats)


def table_row(table: Table, width: int) -> Content:
    if table.status != table_pb2.TABLE_STATUS_WAITING:
        state = "paused" if table.paused else "playing"
    else:
        state = f"{free_seats(table)} free" if free_seats(table) else "full"
    return columns(width, (table.id, 6), (table.title or title_of(table.game), 0), (state, 7))


def seat_row(table: Table, seat: Seat, width: int, *, you: bool = False) -> Content:
    cells: list[tuple[str | Content, int]] = [(str(seat.number), 1)]
    if table.team_size > 1:
        team = seat.side % len(TEAMS)
        cells.append((plain(TEAMS[team], f"$team-{team}"), 5))
    if seat.occupant == table_pb2.OCCUPANT_EMPTY:
        return columns(width, *cells, ("· empty", 0))
    facts = {
        "you": you,
        "host": seat.host,
        seat.bot_level or "bot": seat.occupant == table_pb2.OCCUPANT_BOT,
        _whose(seat): seat.named_level,
        f"on {seat.bot_host}": bool(seat.bot_host) and not seat.named_level,
        "away": seat.away and not seat.bot_level,
        "covered": seat.covered and not seat.away,
    }
    remark = ", ".join(fact for fact, holds in facts.items() if holds)
    name = clip(seat.name, max(8, width - 11 - len(remark))).stylize("bold")
    return columns(width, *cells, (name + plain(f" ({remark})" if remark else ""), 0))


def table_details(table: Table, *, solo: bool = False) -> Content:
    """`solo` leaves out the settings that do not apply to someone alone with bots."""
    lines = [
        fit(label, 9).stylize("$muted") + plain(text) for label, text in _settings(table, solo)
    ]
    if table.tally:
        lines.insert(0, plain(tally_words(table), "bold"))
    lines += [plain(f"• {change}", "$warning") for change in table.rule_changes]
    if table.practice:
        lines.append(
            plain("A practice game, which counts in no tally and no standings.", "$warning")
        )
    if table.seeded:
        lines.append(plain("The host chose the seed, and so may know every card.", "bold $warning"))
    return Content("\n").join(lines)


def table_sheet(table: Table) -> Content:
    """Who sits there, and the details."""
    seated = [seat for seat in table.seats if seat.occupant != table_pb2.OCCUPANT_EMPTY]
    names = ", ".join(seat.name + _level_words(seat) for seat in seated)
    return Content.assemble(plain(names or "Nobody yet", "bold"), "\n\n", table_details(table))


def tally_words(table: Table) -> str:
    wins = ", ".join(f"{clip(line.name, 16).plain} {line.wins}" for line in table.tally)
    return wins and f"Wins so far: {wins}"


def request_words(table: Table, request: SeatRequest) -> str:
    holder = next((seat.name for seat in table.seats if seat.number == request.seat), "")
    return f"{request.name} asks for {holder}'s seat."


def named_levels(offer: ListGamesResponse, game_id: str) -> list[tuple[str, str]]:
    """The levels that are somebody's own and play this game: a label, and the level."""
    return [
        (f"{level.name} ({level.bot_host}'s own)", level.name)
        for level in offer.named_levels
        if game_id in level.games or not level.games
    ]


def _whose(seat: Seat) -> str:
    """A seat has its bot host only once the game is on."""
    return f"{seat.bot_host or 'somebody'}'s own"


def _level_words(seat: Seat) -> str:
    whose = f", {_whose(seat)}" if seat.named_level else ""
    return f" ({seat.bot_level}{whose})" if seat.bot_level else ""


def seconds_words(seconds: float) -> str:
    return f"{seconds:g} s" if seconds else "no limit"


def _settings(table: Table, solo: bool) -> Iterator[tuple[str, str]]:
    yield "Game", title_of(table.game)
    first = f"; seat {table.starting_seat} first" if table.HasField("starting_seat") else ""
    yield "Seats", shape_words(len(table.seats), table.team_size) + first
    yield "Pace", "fast" if table.pace == table_pb2.PACE_FAST else "normal"
    if not solo:
        yield from _settings_among_people(table)
    yield "Rules", counted(len(table.rule_changes), "change") if table.rule_changes else "usual"


def _settings_among_people(table: Table) -> Iterator[tuple[str, str]]:
    timers = table.timers
    yield "Start", "when the host says" if table.manual_start else "when full"
    yield "To move", _limit(timers.decision)
    if table.game in manifests() and manifests()[table.game].has_claims:
        yield "To Peng", f"{_limit(timers.claim)}; all wait {_seconds(timers.claim_minimum):g} s"
    yield "If away", f"a bot plays after {_seconds(timers.away):g} s"
    yield "Hints", "allowed" if table.hints_allowed else "only if alone with bots"
    watching = f", {table.spectators} watching" if table.spectators else ""
    yield "Access", ("private" if table.private else "public") + watching
    if table.spectators_talk:
        yield "Chat", "spectators may talk"


def _limit(duration: Duration) -> str:
    return seconds_words(_seconds(duration))


def _seconds(duration: Duration) -> float:
    return duration.ToMilliseconds() / 1000
