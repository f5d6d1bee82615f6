"""For `play --level FILE.py`: a private server that also offers the user's own bot."""

import asyncio
import itertools
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime

from battletable.v1.lobby_service_pb2 import CreateTableRequest, ListGamesRequest
from battletable.v1.table_pb2 import NamedLevel
from battletable_bot.named_level import LevelHost, load_level
from battletable_cli.processes.launcher import ProcessLauncher
from battletable_client.address import parse_address
from battletable_client.channel import Access
from battletable_client.connection import connect
from battletable_client.errors import ClientError
from battletable_client.folders import state_folder
from battletable_client.saved_seats import saved_seats
from battletable_games.plain_text import clean_text
from battletable_tui.launcher import Launched, LaunchError

_CAPACITY = 16
_LONGEST_NAME = 20


class LevelLauncher(ProcessLauncher):
    """Puts the level in each bot's place in `request`, once the server has agreed to its name."""

    def __init__(self, text: str, request: CreateTableRequest) -> None:
        super().__init__()
        self._file, self._request = load_level(text), request
        self._name = clean_text(self._file.path.name)[-_LONGEST_NAME:].strip()
        self._log = state_folder() / "bots" / f"{self._file.path.stem}.log"
        self._logged = False
        self._began = datetime.now(UTC)
        self._offering: asyncio.Task[None] | None = None
        self._accepted = asyncio.Event()
        self._warn: Callable[[str], object] = print

    def warn_through(self, warn: Callable[[str], object]) -> None:
        self._warn = warn

    def closing_notes(self) -> Iterator[str]:
        if any(seat.private_server and seat.saved >= self._began for seat in saved_seats()):
            yield f"To have {self._name} play on there, run this same command instead."
        if self._logged:
            yield f"What {self._name} printed or raised is in {self._log}."

    async def start_private(self, server_id: str | None = None) -> Launched:
        launched = await super().start_private(server_id)
        self._offering = self._offering or asyncio.create_task(self._offer(launched))
        accepted = asyncio.create_task(self._accepted.wait())
        try:
            await asyncio.wait([accepted, self._offering], return_when=asyncio.FIRST_COMPLETED)
        finally:
            accepted.cancel()
        if self._offering.done():
            raise LaunchError(f"{self._name} cannot be seated: {self._offering.exception()}")
        return launched

    async def stop(self) -> None:
        if self._offering is not None:
            self._offering.cancel()
            with suppress(asyncio.CancelledError, ClientError):
                await self._offering
        await super().stop()

    async def _offer(self, launched: Launched) -> None:
        address, access = parse_address(launched.address), Access(launched.password)
        async with await connect([address], access) as connection:
            # Another window, on the same server, may have another bot of this name.
            listed = await connection.call(connection.lobby.ListGames, ListGamesRequest())
            taken = {level.casefold() for level in listed.bot_levels}
            names = (f"{self._name} ({n})" if n > 1 else self._name for n in itertools.count(1))
            level = NamedLevel(name=next(name for name in names if name.casefold() not in taken))
            self._request.bots[:] = [level.name] * (self._request.seats - 1)
            host = LevelHost(self._file, level, self._write, self._failed)
            await host.run(connection, "this computer", _CAPACITY, self._accepted.set)

    def _failed(self, failure: str) -> None:
        self._write(f"{failure}\n")
        self._warn(f"{self._name} failed, and a stand-in finishes its seat. See {self._log}.")

    def _write(self, text: str) -> None:
        with suppress(OSError):
            self._log.parent.mkdir(parents=True, exist_ok=True)
            with self._log.open("a" if self._logged else "w", encoding="utf-8") as file:
                self._logged = True
                file.write(text)
