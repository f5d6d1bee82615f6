"""What the server tells people when it cannot start, or will not do what was asked."""

from enum import Enum

from battletable.v1 import refusal_pb2


class StartError(Exception):
    """The server cannot start as configured. The message is one line, fit for a person."""


class FolderInUseError(StartError):
    """Another server has the data folder."""


class Reason(Enum):
    BAD_ARGUMENT = refusal_pb2.REFUSAL_REASON_BAD_ARGUMENT
    BAD_TOKEN = refusal_pb2.REFUSAL_REASON_BAD_TOKEN
    BAD_PASSWORD = refusal_pb2.REFUSAL_REASON_BAD_PASSWORD
    UNKNOWN_TABLE = refusal_pb2.REFUSAL_REASON_UNKNOWN_TABLE
    NOT_HOST = refusal_pb2.REFUSAL_REASON_NOT_HOST
    TABLE_FULL = refusal_pb2.REFUSAL_REASON_TABLE_FULL
    SEAT_TAKEN = refusal_pb2.REFUSAL_REASON_SEAT_TAKEN
    NOT_NOW = refusal_pb2.REFUSAL_REASON_NOT_NOW
    STALE_PROMPT = refusal_pb2.REFUSAL_REASON_STALE_PROMPT
    UNKNOWN_PROMPT = refusal_pb2.REFUSAL_REASON_UNKNOWN_PROMPT
    UNKNOWN_OPTION = refusal_pb2.REFUSAL_REASON_UNKNOWN_OPTION
    WRONG_STREAM = refusal_pb2.REFUSAL_REASON_WRONG_STREAM
    LIMIT = refusal_pb2.REFUSAL_REASON_LIMIT
    STORAGE = refusal_pb2.REFUSAL_REASON_STORAGE
    REPLACED = refusal_pb2.REFUSAL_REASON_REPLACED
    TOO_SLOW = refusal_pb2.REFUSAL_REASON_TOO_SLOW
    SERVER_STOPPING = refusal_pb2.REFUSAL_REASON_SERVER_STOPPING
    TABLE_CLOSED = refusal_pb2.REFUSAL_REASON_TABLE_CLOSED
    INTERNAL = refusal_pb2.REFUSAL_REASON_INTERNAL


class Refused(Exception):
    """A request is refused, and changed nothing. The message names the cause and the fix."""

    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(message)
        self.reason = reason
        self.message = message

    def copy(self) -> "Refused":
        """For raising in several calls: one exception would collect all their tracebacks."""
        return Refused(self.reason, self.message)


class DamagedGame(Exception):
    """A stored table cannot be read back. The message shows no card."""


def our_bug() -> Refused:
    return Refused(
        Reason.INTERNAL, "The server has a bug. Its log has the details; please report them."
    )


def set_aside() -> Refused:
    return Refused(
        Reason.TABLE_CLOSED,
        "This table was set aside after a fault. The server's log says why, and the server "
        "tries the game again when it next starts.",
    )


def stopping() -> Refused:
    return Refused(
        Reason.SERVER_STOPPING,
        "The server is stopping. Games are kept: join again when it is back.",
    )


def quoted(text: str) -> str:
    """A client's text, made short and harmless enough to repeat in a message."""
    return repr(text if len(text) <= 40 else f"{text[:40]}…")
