"""A search worker: runs each call that comes on its standard input, and ends when that does."""

import pickle
import struct
import sys
from contextlib import suppress

import psutil

#: The length of the pickle that follows.
HEADER = struct.Struct("!I")


def framed(value: object) -> bytes:
    payload = pickle.dumps(value)
    return HEADER.pack(len(payload)) + payload


def serve() -> None:
    with suppress(psutil.Error):  # the screen comes first
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5))
    calls, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    while header := calls.read(HEADER.size):
        function, arguments = pickle.loads(calls.read(*HEADER.unpack(header)))
        answer: tuple[object, str | None]
        try:
            answer = (function(*arguments), None)
        except Exception as error:
            answer = (None, f"{type(error).__name__}: {error}")
        answers.write(framed(answer))
        answers.flush()


if __name__ == "__main__":
    serve()
