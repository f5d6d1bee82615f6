"""What can go wrong between a client and a server. Each message says what to do about it."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # The TUI imports this on the way to its first screen.
    from battletable.v1.refusal_pb2 import RefusalReason


class ClientError(Exception):
    """Not a bug of ours: fit to show to a person as it is."""


class AddressError(ClientError):
    """Text that is not a server's address."""


class UnreachableError(ClientError):
    """The server did not answer. Trying again may help."""


class NoRouteError(UnreachableError):
    """The system said "No route to host", which is also how macOS denies the local network."""


class IncompatibleError(ClientError):
    """Something answered, but does not speak this protocol."""


class DiscoveryError(ClientError):
    """Servers cannot be announced or found on this machine. Typed addresses still work."""


class RefusedError(ClientError):
    """The server refused the request, which changed nothing."""

    def __init__(self, reason: "RefusalReason.ValueType", message: str) -> None:
        super().__init__(message)
        self.reason = reason
