"""What commands print, on terminals and pipes of any encoding."""

import atexit
import codecs
import io
import logging
import queue
import sys
import threading
import unicodedata
from typing import TextIO

from battletable_games.plain_text import clean_text

_STAND_INS = {"–": "-", "—": "-", "×": "x", "’": "'", "“": '"', "”": '"', "→": "->", "·": "-"}
_MOST_WAITING_LINES = 1000
_SECONDS_TO_FINISH = 1


class BackgroundOutput:
    """Writes from a thread of its own, since a stopped terminal or an unread pipe blocks a writer.

    What does not fit in its queue is dropped, and counted once the output moves again.
    """

    def __init__(self, stream: TextIO) -> None:
        self._descriptor, self._encoding = stream.fileno(), stream.encoding
        self._errors = stream.errors
        self._waiting: queue.Queue[str | None] = queue.Queue()
        self._dropped = 0
        self._thread = threading.Thread(target=self._write_all, daemon=True)
        self._thread.start()
        atexit.register(self._finish)

    def write(self, text: str) -> None:
        if self._waiting.qsize() < _MOST_WAITING_LINES:
            self._waiting.put(text)
        else:
            self._dropped += 1

    def _finish(self) -> None:
        self._waiting.put(None)
        self._thread.join(_SECONDS_TO_FINISH)

    def _write_all(self) -> None:
        reported = failed = 0
        while (text := self._waiting.get()) is not None:
            lost = self._dropped + failed - reported if self._waiting.qsize() <= 1 else 0
            note = f"The output was blocked, so {lost} lines were dropped.\n" if lost else ""
            try:
                self._write_now(text + note)
                reported += lost
            except OSError:
                failed += 1

    def _write_now(self, text: str) -> None:
        # Not through `sys.stderr`, whose lock a blocked thread would keep from the exiting process.
        with open(
            self._descriptor, "w", encoding=self._encoding, errors=self._errors, closefd=False
        ) as file:
            file.write(text)


def survive_any_encoding() -> None:
    """Print a look-alike, or `?`, for a character that the output's encoding lacks."""
    codecs.register_error("stand-ins", _stand_ins)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stand-ins")


def log_to_console(level: str) -> None:
    """Our own logs at this level, and other libraries' warnings, on standard error."""
    logging.basicConfig(
        format="%(asctime)s %(levelname)-7s %(message)s",
        datefmt="%b %d %H:%M:%S",
        stream=BackgroundOutput(sys.stderr),
    )
    logging.captureWarnings(True)
    for package in ("battletable_server", "battletable_bot", "battletable_cli"):
        logging.getLogger(package).setLevel(level.upper())


def safe_lines(text: str) -> list[str]:
    """Somebody else's output, with nothing that acts on a terminal."""
    return [clean_text(line, len(line)) for line in text.expandtabs().splitlines()]


def _stand_ins(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_stand_in, error.object[error.start : error.end])), error.end


def _stand_in(character: str) -> str:
    plain = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _STAND_INS.get(character) or plain or "?"
