"""Who made each move, and so whose result a seat's result is."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from battletable_games.records.record import Mover
from battletable_games.steps import Step
from battletable_server.table.roster import Occupant, Roster, TallyLine


class Actor(IntEnum):
    """Who took a step. The journal stores these numbers."""

    CLIENT = 0
    BOT = 1
    TABLE = 2
    #: A bot, for a named level whose bot host was gone or late.
    STAND_IN = 3


class Player(NamedTuple):
    """Somebody in the standings."""

    id: str
    name: str
    bot: bool


class Credit(NamedTuple):
    #: As in the tally.
    name: str
    #: None for a client without a `player_key`, and for the table itself.
    player: Player | None


class Result(NamedTuple):
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    resigned_seat: int | None
    #: With this game in it.
    tally: tuple[TallyLine, ...]


def mover_of(who: Occupant, actor: Actor) -> Mover:
    if actor in (Actor.TABLE, Actor.STAND_IN) or (actor is Actor.BOT and not who.level):
        return Mover(f"{who.name}'s stand-in", stand_in=True)
    return Mover(who.name)


def credits_of(
    roster: Roster, steps: Iterable[tuple[Step, Actor]], cover_level: str
) -> list[Credit]:
    """For each seat, whoever made most of its moves."""
    moves: list[Counter[Credit]] = [Counter() for _ in roster.seats]
    for number, (step, actor) in enumerate(steps, 1):
        if step.seat is not None:
            moves[step.seat][_credit(roster.at(step.seat, number), actor, cover_level)] += 1
    for seat, made in enumerate(moves):
        who = roster.occupant(seat)
        made[_credit(who, Actor.BOT if who.level else Actor.CLIENT, cover_level)] += 0
    return [made.most_common(1)[0][0] for made in moves]


def tally_after(
    tally: Iterable[TallyLine], credited: Iterable[Credit], winners: Sequence[int]
) -> tuple[TallyLine, ...]:
    lines = {line.name: line for line in tally}
    for seat, (name, _) in enumerate(credited):
        _, games, wins = lines.get(name, (name, 0, 0))
        lines[name] = TallyLine(name, games + 1, wins + (seat in winners))
    return tuple(sorted(lines.values(), key=lambda line: (-line.wins, line.games)))


def _credit(who: Occupant, actor: Actor, cover_level: str) -> Credit:
    player = None
    if actor in (Actor.BOT, Actor.STAND_IN):
        level = who.level if who.level and actor is Actor.BOT else cover_level
        player = Player(f"level {level}", level, bot=True)
    elif actor is Actor.CLIENT and who.key_hash:
        player = Player(f"key {who.key_hash}", who.name, bot=not who.person)
    return Credit(mover_of(who, actor).name, player)
