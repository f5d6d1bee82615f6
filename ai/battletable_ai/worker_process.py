"""The inside of a `WorkerPool`'s process: it runs the calls that come on its standard input.

Each message is a pickle after its length. The first sets the worker up. Each later one is a call,
and is answered on standard output with a result and an error, one of which is None.
"""

import os
import pickle
import signal
import struct
import sys
import threading
import traceback
from contextlib import suppress
from queue import Queue
from typing import IO

import psutil

HEADER = struct.Struct("!I")


def framed(value: object) -> bytes:
    payload = pickle.dumps(value)
    return HEADER.pack(len(payload)) + payload


def _serve(messages: Queue[bytes], answers: IO[bytes]) -> None:
    if not (setup := messages.get()):
        return  # The parent ended before it had said anything.
    sys.path[:], nice, prepare = pickle.loads(setup)
    if nice:
        with suppress(psutil.Error):
            psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5))
    if prepare is not None:
        prepare()
    messages.task_done()
    while call := messages.get():
        try:
            function, arguments = pickle.loads(call)
            answer = framed((function(*arguments), None))
        except Exception as error:
            error.add_note(f"In a worker process:\n{traceback.format_exc()}")
            answer = framed((None, error))
        messages.task_done()
        answers.write(answer)
        answers.flush()


def _read(source: IO[bytes], messages: Queue[bytes]) -> None:
    """The input closes however the parent ends, and then even a busy worker must end too."""
    while header := source.read(HEADER.size):
        messages.put(source.read(*HEADER.unpack(header)))
    if messages.unfinished_tasks:
        os._exit(1)
    messages.put(b"")


def main() -> None:
    # There is a worker for each core already, so NumPy must start no threads of its own.
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    # The pipes move to descriptors of their own, where no call can read or print into them.
    source, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    messages: Queue[bytes] = Queue()
    threading.Thread(target=_read, args=(source, messages), daemon=True).start()
    _serve(messages, answers)


if __name__ == "__main__":
    main()
