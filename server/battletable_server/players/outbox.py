"""The bounded queue between whatever produces a stream's messages and its one writer.

It holds messages in protobuf's binary form, whatever carries them from there. So one that goes to
many streams is encoded once, and a backlog is measured in one way.
"""

from collections import deque
from collections.abc import Callable
from math import inf
from typing import Any

from battletable_server.errors import Reason, Refused
from battletable_server.limits import Limits


class Outbox:
    """Putting never waits: a client that falls too far behind loses its stream instead."""

    def __init__(self, response_type: type[Any], limits: Limits) -> None:
        self.response_type = response_type
        self.closed = False
        #: Why the stream ends, unless it ends well.
        self.refusal: Refused | None = None
        self._on_ready: Callable[[], None] = lambda: None
        self.on_overflow: Callable[[], None] = lambda: None
        self._messages: deque[bytes] = deque()
        self._bytes = 0
        self._backlog_bytes = limits.backlog_bytes
        self._most_bytes = inf

    def start(self, on_ready: Callable[[], None]) -> None:
        """The writer is here. What came before it is the present state, and may be any size."""
        self._on_ready = on_ready
        self._most_bytes = self._bytes + self._backlog_bytes

    def send(self, **field: Any) -> None:
        """Put a response that has this one field."""
        self.put(self.response_type(**field).SerializeToString())

    def put(self, message: bytes) -> None:
        if self.closed:
            return
        if self._bytes > self._most_bytes:
            self._overflow()
            return
        self._messages.append(message)
        self._bytes += len(message)
        self._on_ready()

    def replace(self, message: bytes) -> None:
        """Put a message that makes all those before it needless."""
        self._clear()
        self.put(message)

    def take(self) -> bytes | None:
        if not self._messages:
            return None
        message = self._messages.popleft()
        self._bytes -= len(message)
        return message

    def close(self, refusal: Refused | None = None) -> None:
        """End the stream after the messages that are queued."""
        if not self.closed:
            self.closed, self.refusal = True, refusal
            self._on_ready()

    def _clear(self) -> None:
        self._messages.clear()
        self._bytes = 0

    def _overflow(self) -> None:
        self._clear()
        self.close(
            Refused(
                Reason.TOO_SLOW,
                f"The client stopped reading (limit backlog_bytes={self._backlog_bytes}). "
                "Open the stream again, with `after_revision`.",
            )
        )
        self.on_overflow()
