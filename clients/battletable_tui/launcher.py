"""The servers that the TUI may ask for. The command line supplies them, as other processes."""

from dataclasses import dataclass
from typing import Protocol


class LaunchError(Exception):
    """A server did not start. The message says why and what to do, and is fit to show."""


@dataclass(frozen=True)
class Launched:
    #: Where this machine reaches the server, as a person would type it.
    address: str
    password: str | None = None
    #: What others on the network can type, best first.
    shared_addresses: tuple[str, ...] = ()
    #: What the host should know, such as that discovery failed.
    warnings: tuple[str, ...] = ()


class Launcher(Protocol):
    async def start_private(self, server_id: str | None = None) -> Launched:
        """A loopback server for games against bots: the one with this id, or any.

        Asking again for one that is running returns it.
        """

    async def start_hosting(self, name: str, port: int, password: str | None) -> Launched:
        """A server for the network, with a bot host."""

    async def stop_hosting(self) -> None: ...

    async def stop(self) -> None:
        """Stop whatever was started. Called once, as the TUI ends."""
