"""The loop that follows a seat and answers its prompts, for every kind of bot."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import aclosing, suppress
from typing import TypeAlias

from battletable.v1 import refusal_pb2
from battletable.v1.lobby_service_pb2 import LeaveTableRequest
from battletable.v1.update_pb2 import Prompt, Update
from battletable_bot.task_group import task_group
from battletable_client.errors import ClientError, RefusedError
from battletable_client.retrying import Backoff, Reconnected
from battletable_client.table_client import SeatClient

#: Gives the id of an option of the player's open prompt.
Decide: TypeAlias = Callable[[SeatClient], Awaitable[int]]

# Seconds to wait for a server that has gone: time enough to restart it.
_PATIENCE = 300


async def play_seats(players: Sequence[SeatClient], decide: Decide) -> list[int]:
    """Play seats of one table, and return the winning seats.

    If that is cut short the seats are given up, since nobody has their tokens to resume them.
    """
    try:
        async with task_group() as tasks:
            for player in players:
                tasks.create_task(play_seat(player, decide, _PATIENCE))
    except BaseException:
        await asyncio.gather(*map(_leave, players))
        raise
    return list(players[0].update.result.winning_seats)


async def play_seat(player: SeatClient, decide: Decide, patience: float | None = None) -> None:
    """Raises `ClientError` if the seat is lost, and whatever `decide` raises."""
    async with task_group() as tasks, aclosing(player.follow(patience)) as stream:
        answering: asyncio.Task[None] | None = None
        prompt_id = 0
        async for news in stream:
            if isinstance(news, Reconnected) and answering is not None and answering.done():
                prompt_id = 0  # A power cut at the server can lose even an accepted answer.
            elif isinstance(news, Update) and (news.prompt.id != prompt_id or news.rewound):
                prompt_id = news.prompt.id
                if answering is not None:
                    answering.cancel()
                if news.HasField("prompt"):
                    answering = tasks.create_task(_answer(player, decide, news.prompt))


async def _answer(player: SeatClient, decide: Decide, prompt: Prompt) -> None:
    option_id = await decide(player)
    backoff = Backoff(None)
    while True:
        try:
            return await player.answer(prompt, option_id)
        except RefusedError as error:
            # The Join stream tells what became of a closed prompt, or of a seat taken away.
            if error.reason in (
                refusal_pb2.REFUSAL_REASON_STALE_PROMPT,
                refusal_pb2.REFUSAL_REASON_BAD_TOKEN,
            ):
                return None
            await backoff.wait_after(error)
        except ClientError as error:
            await backoff.wait_after(error)


async def _leave(player: SeatClient) -> None:
    if player.token:
        connection, request = player.connection, LeaveTableRequest(token=player.token)
        with suppress(ClientError, TimeoutError):
            await asyncio.wait_for(connection.call(connection.lobby.LeaveTable, request), 2)
