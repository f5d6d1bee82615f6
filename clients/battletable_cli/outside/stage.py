"""The points at which a check can meddle with a program's game."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from battletable.v1.table_service_pb2 import ActRequest, ActResponse, JoinResponse
from battletable_cli.outside.conduct import Conduct
from battletable_cli.outside.gate import Gate
from battletable_cli.outside.venue import Venue

#: Takes an answer to the server, on the call that the program chose. Interrupt's messages are
#: the same as Act's on the wire.
Send: TypeAlias = Callable[[ActRequest], Awaitable[ActResponse]]


class Stage:
    """This one lets everything through. A stage serves one game."""

    venue: Venue
    gate: Gate
    conduct: Conduct

    async def run(self) -> None:
        """Runs beside the game, and is cancelled when that ends."""

    def deliver(self, message: JoinResponse) -> list[JoinResponse]:
        """What the program gets in place of this message."""
        return [message]

    async def answer(self, request: ActRequest, send: Send) -> ActResponse | None:
        """The reply that the program gets, if any."""
        return await send(request)
