"""The points at which a check can interfere with a program's game."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from battletable.v1.table_service_pb2 import ActRequest, ActResponse, JoinResponse
from battletable_cli.harness.conduct import Conduct
from battletable_cli.harness.proxy import BreakableProxy
from battletable_cli.harness.scratch_server import ScratchServer

#: Takes an answer to the server, on the call that the program chose. The messages of
#: Interrupt and Answer are the same as Act's on the wire.
Send: TypeAlias = Callable[[ActRequest], Awaitable[ActResponse]]


class Interceptor:
    """This one lets everything through. An interceptor serves one game."""

    scratch: ScratchServer
    proxy: BreakableProxy
    conduct: Conduct

    async def run(self) -> None:
        """Runs beside the game, and is cancelled when that ends."""

    def deliver(self, message: JoinResponse) -> list[JoinResponse]:
        """What the program gets in place of this message."""
        return [message]

    async def answer(self, request: ActRequest, send: Send) -> ActResponse | None:
        """The reply that the program gets, if any."""
        return await send(request)
