"""A bot that runs in this process, seated at a scratch server's table as an ordinary client."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from battletable_ai.arena.entrants import Chooser
from battletable_bot.seat import play_seat
from battletable_cli.harness.scratch_server import ScratchServer
from battletable_client.table_client import SeatClient
from battletable_games.messages import read_decision
from battletable_games.registry import find_game
from battletable_games.state import Event


async def seat_own_player(
    scratch: ScratchServer, seat: int, chooser: Chooser, token: str = ""
) -> None:
    """Play to the end. With a `token`, take the seat over from whoever had it."""
    history: list[Event] = []
    read = 0
    # A slow bot must not hold up the server, which shares this loop. One thread keeps its
    # decisions in turn, though a prompt may close while it thinks.
    in_thread = partial(asyncio.get_running_loop().run_in_executor, ThreadPoolExecutor(1))

    async def decide(client: SeatClient) -> int:
        nonlocal read
        update = client.whole_update()
        del update.events[:read]  # Each event is read only once.
        read = len(client.history)
        decision = read_decision(find_game(update.table.game), update)
        history.extend(decision.history)
        move: int = await in_thread(chooser, replace(decision, history=tuple(history)))
        return update.prompt.options[decision.moves.index(move)].id

    client = SeatClient(
        scratch.connection, scratch.table_id, name=f"Bot {seat}", seat=seat, token=token
    )
    await play_seat(client, decide)
    await in_thread(lambda: None)  # Its last decision may have outlasted the game.
