"""Commands with which a player stops the play, gives it up, or undoes it."""

from dataclasses import replace

from battletable_server.errors import Reason, Refused
from battletable_server.table.credit import Actor
from battletable_server.table.table import Table


def pause(table: Table, token: str, now: float) -> None:
    seat = _person_in_play(table, token, "pause")
    if not table.roster.paused_by:
        name = table.roster.names[seat]
        table.change_roster(replace(table.roster, paused_by=name), now)
        table.announce(f"{name} paused the game.", now)


def resume(table: Table, token: str, now: float) -> None:
    seat = _person_in_play(table, token, "resume")
    was_halted = bool(table.roster.paused_by) or table.life.fell_silent
    if table.roster.paused_by:
        table.change_roster(replace(table.roster, paused_by=""), now)
    table.seating.hear(seat, now)
    table.refresh(now)
    if was_halted:
        table.announce(f"{table.roster.names[seat]} resumed the game.", now)


def resign(table: Table, token: str, now: float) -> None:
    seat = table.seating.client_seat(token)
    if len(table.roster.seats) != 2:
        raise Refused(
            Reason.NOT_NOW, "Only a game of two seats can be resigned. Leave, and a bot plays on."
        )
    table.settle(now)
    if not (table.life.in_play and table.driver(now).live.steps):
        raise Refused(Reason.NOT_NOW, "There is no game in play to resign.")
    table.resign(seat, now)


def take_back(table: Table, token: str, now: float) -> None:
    seat, roster = _person_in_play(table, token, "take back a move in"), table.roster
    if not roster.allows_take_backs:
        raise Refused(
            Reason.NOT_NOW,
            "Only a person who is alone with the server's bots may take a move back.",
        )
    first = max((each.last_step for each in roster.former if each.seat == seat), default=0)
    steps = table.services.journal.steps(table.info.number)
    own = [
        index
        for index, (step, actor) in enumerate(steps[first:], first)
        if (step.seat, actor) == (seat, Actor.CLIENT)
    ]
    if not own:
        raise Refused(Reason.NOT_NOW, "You have made no move to take back.")
    if table.driver(now).result:
        raise Refused(
            Reason.NOT_NOW, "The game's last move has been made. Play on from its replay."
        )
    game, start = table.driver(now).live.game, own.pop()
    while own and game.continues(*(game.parse_move(steps[at][0].move) for at in (own[-1], start))):
        start = own.pop()
    table.rewind(start, now)
    table.announce(f"{roster.names[seat]} took a move back.", now)


def _person_in_play(table: Table, token: str, what: str) -> int:
    seat = table.seating.client_seat(token)
    if seat not in table.roster.people:
        raise Refused(
            Reason.NOT_NOW, f"Only a person may {what} a game, and this seat joined as a bot."
        )
    if not table.life.in_play:
        raise Refused(Reason.NOT_NOW, f"There is no game in play to {what}.")
    return seat
