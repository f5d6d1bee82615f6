"""From what a viewer knows to an `Update`, and back. It never sees a state, so it can leak none.

A whole update is one that has its table and every event so far. Compiled objects do not pickle,
so that is also how a decision reaches another process.
"""

import time
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from battletable.v1 import table_pb2
from battletable.v1.update_pb2 import Event as EventMessage
from battletable.v1.update_pb2 import Prompt, Update
from battletable_games.decision import Decision
from battletable_games.game import AnyGame
from battletable_games.records.record import Mover, credited
from battletable_games.scene import AnyScene, LogEntry, Scene, ScenePrompt, SeatInfo
from battletable_games.state import Event, View


class OpenPrompt(NamedTuple):
    id: int
    interrupt: bool
    #: An option's id is its place here, counted from 1.
    moves: Sequence[int]


def write_events(
    game: AnyGame,
    events: Iterable[Event],
    rules: Any,
    names: Sequence[str],
    update: Update,
    seat: int | None = None,
    mover: Mover | None = None,
) -> None:
    """`mover` made the move for `seat` that led to them."""
    for event in events:
        message = update.events.add(text=game.describe_event(event, rules, names))
        game.write_event(event, message)
        if seat is not None and mover:
            message.mover.seat = seat
            message.mover.name, message.mover.stand_in = mover


def write_position(
    game: AnyGame,
    view: View,
    names: Sequence[str],
    update: Update,
    prompt: OpenPrompt | None = None,
    winners: Sequence[int] | None = None,
) -> None:
    """The view, with the viewer's open prompt or the game's result. Clocks are the server's."""
    game.write_view(view, update)
    if prompt is not None:
        message = update.prompt
        message.id, message.interrupt = prompt.id, prompt.interrupt
        message.text = game.question(view, names)
        options = message.options
        for option_id, move in enumerate(prompt.moves, 1):
            option = options.add()
            option.id = option_id
            game.write_move(move, view, names, option)
    elif winners is not None:
        update.result.SetInParent()
        update.result.winning_seats.extend(winners)


class WholeUpdates:
    """One seat's decisions in a game with no server, as a client at a table of bots gets them."""

    def __init__(self, names: Sequence[str], sides: int) -> None:
        self._names = names
        #: The table and the events so far, so that each event is written only once.
        self._known = Update()
        table = self._known.table
        table.status, table.pace = table_pb2.TABLE_STATUS_PLAYING, table_pb2.PACE_FAST
        table.team_size = len(names) // sides
        for seat, name in enumerate(names):
            table.seats.add(
                number=seat, side=seat % sides, occupant=table_pb2.OCCUPANT_BOT, name=name
            )

    def write(self, decision: Decision) -> Update:
        game, view, known = decision.game, decision.view, self._known
        if not known.revision:
            known.table.game = game.id
            known.table.rules.CopyFrom(game.write_rules(view.rules))
        known.revision += 1
        write_events(game, decision.history[len(known.events) :], view.rules, self._names, known)
        update = Update()
        update.CopyFrom(known)
        prompt = OpenPrompt(known.revision, decision.interrupt, decision.moves)
        write_position(game, view, self._names, update, prompt if prompt.moves else None)
        return update


def whole_update(scene: AnyScene) -> Update:
    """Of the scene's own viewer, whatever other hands a replay shows."""
    sides = len({seat.side for seat in scene.seats})
    return WholeUpdates(scene.names, sides).write(scene.decision)


def read_decision(game: AnyGame, update: Update) -> Decision:
    """From a whole update that has a prompt."""
    events = map(game.read_event, update.events)
    return Decision(
        game=game,
        view=game.read_view(update, game.read_rules(update.table.rules)),
        history=[event for event in events if event is not None],
        moves=[game.read_move(option) for option in update.prompt.options],
        interrupt=update.prompt.interrupt,
    )


def read_scene(
    game: AnyGame, update: Update, table: table_pb2.Table, before: AnyScene | None = None
) -> AnyScene:
    """The scene that follows `before`, or a stream's first."""
    fresh = tuple(_read_entry(game, message) for message in update.events)
    return Scene(
        game=game,
        view=game.read_view(update, before.rules if before else game.read_rules(table.rules)),
        seats=read_seats(table),
        history=(before.history if before else ()) + fresh,
        fresh=len(fresh),
        prompt=_read_prompt(game, update.prompt) if update.HasField("prompt") else None,
        winners=tuple(update.result.winning_seats) if update.HasField("result") else None,
        hints=table.hints,
    )


def read_seats(table: table_pb2.Table) -> tuple[SeatInfo, ...]:
    return tuple(
        SeatInfo(
            number=seat.number,
            side=seat.side,
            name=seat.name,
            bot=seat.occupant == table_pb2.OCCUPANT_BOT,
            level=seat.bot_level,
            # The server's bots come and go with their host, which is no news to a player.
            away=seat.away and not seat.bot_level,
            covered=seat.covered,
        )
        for seat in table.seats
    )


def _read_entry(game: AnyGame, message: EventMessage) -> LogEntry:
    event = game.read_event(message)
    if not message.HasField("mover"):
        return LogEntry(event, message.text)
    mover = Mover(message.mover.name, message.mover.stand_in)
    return LogEntry(event, credited(message.text, mover), message.mover.seat, mover)


def _read_prompt(game: AnyGame, prompt: Prompt) -> ScenePrompt:
    left = prompt.time_left.ToMilliseconds() / 1000
    return ScenePrompt(
        id=prompt.id,
        text=prompt.text,
        moves=tuple(map(game.read_move, prompt.options)),
        labels=tuple(option.label for option in prompt.options),
        interrupt=prompt.interrupt,
        deadline=time.monotonic() + left if prompt.HasField("time_left") else None,
    )
