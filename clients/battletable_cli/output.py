"""What commands print, on terminals and pipes of any encoding."""

import codecs
import io
import logging
import sys
import unicodedata

_STAND_INS = {"–": "-", "—": "-", "×": "x", "’": "'", "“": '"', "”": '"', "→": "->", "·": "-"}


def survive_any_encoding() -> None:
    """Print a look-alike, or `?`, for a character that the output's encoding lacks."""
    codecs.register_error("stand-ins", _stand_ins)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stand-ins")


def log_to_console(level: str) -> None:
    """Our own logs at this level, and other libraries' warnings, on standard error."""
    logging.basicConfig(format="%(asctime)s %(levelname)-7s %(message)s", datefmt="%b %d %H:%M:%S")
    for package in ("battletable_server", "battletable_bot", "battletable_cli"):
        logging.getLogger(package).setLevel(level.upper())


def _stand_ins(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_stand_in, error.object[error.start : error.end])), error.end


def _stand_in(character: str) -> str:
    plain = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _STAND_INS.get(character) or plain or "?"
