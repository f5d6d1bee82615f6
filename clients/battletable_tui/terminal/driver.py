"""Our changes to how Textual reads and writes the terminal."""

import asyncio
import codecs
import os
import re
import select
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from textual import events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.keys import Keys
from textual.message import Message

if sys.platform == "win32":
    from textual.drivers.windows_driver import WindowsDriver as SystemDriver
else:
    from textual.drivers.linux_driver import LinuxDriver as SystemDriver

#: With kitty's keyboard protocol, Textual misreads input methods, and Ctrl+C in other alphabets.
_KITTY_REQUEST = re.compile(r"\x1b\[(>\d+|<)u")
_KITTY_TEXT = re.compile(r"\x1b\[0;\d*;(\d{1,6}(?::\d{1,6})*)u")
#: Alt with a character, or a whole sequence. Textual reads mouse and mode reports after keys.
_WHOLE_KEY = re.compile(r"\x1b(?:[^\[O\x00-\x1f]|O.|\[\[.|\[[0-?]*(?![Mm\[])[@-~])")
_LONGEST_WAIT_FOR_A_KEY = 0.5
_CTRL_C = "\x03"


class _Parser(XTermParser):
    def feed(self, data: str) -> Iterable[Message]:
        return super().feed(_KITTY_TEXT.sub(_kitty_text, data))

    def _sequence_to_key_events(self, sequence: str, alt: bool = False) -> Iterable[events.Key]:
        """Textual would type out the sequence of a key that it does not know."""
        keys: list[events.Key] = []
        with suppress(ValueError, OverflowError):
            keys += super()._sequence_to_key_events(sequence, alt)
        if sequence.endswith("~") and len(sequence) > 1:  # Its number is no character's.
            keys = [key for key in keys if not key.is_printable]
        if not keys and _WHOLE_KEY.fullmatch(sequence):
            return [events.Key(Keys.Ignore, None)]
        return keys


def _kitty_text(found: re.Match[str]) -> str:
    return "".join(chr(int(code)) for code in found[1].split(":"))


class _Output:
    """Standard output. Textual's writer would die with the terminal, and leave the app waiting."""

    def write(self, text: str) -> None:
        assert sys.__stdout__ is not None
        with suppress(OSError):
            sys.__stdout__.write(text)

    def flush(self) -> None:
        assert sys.__stdout__ is not None
        with suppress(OSError):
            sys.__stdout__.flush()


class TerminalDriver(SystemDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._file = _Output()  # type: ignore[assignment]
        self._arrived: asyncio.Queue[Message] = asyncio.Queue()
        self._delivery = asyncio.create_task(self._deliver())

    def write(self, data: str) -> None:
        if not _KITTY_REQUEST.fullmatch(data):
            super().write(data)

    def close(self) -> None:
        self._delivery.cancel()
        super().close()

    def send_message(self, message: Message) -> None:
        self._loop.call_soon_threadsafe(self._arrived.put_nowait, message)

    async def _deliver(self) -> None:
        """Keys that arrive together would overtake each other: Enter before the last letter."""
        while True:
            message = await self._arrived.get()
            self._app.post_message(message)
            if isinstance(message, events.Key | events.Paste):
                with suppress(TimeoutError):
                    async with asyncio.timeout(_LONGEST_WAIT_FOR_A_KEY):
                        await self._handled()

    async def _handled(self) -> None:
        """A key goes to the focus and up to the app. What it causes may go the same way."""
        app = self._app
        path = (app.focused or app.screen).ancestors_with_self if app.screen_stack else []
        for node in (app, *path, *path, app):
            reached = asyncio.Event()
            if node.call_later(reached.set):
                await reached.wait()

    def run_input_thread(self) -> None:
        """Not used on Windows. Textual's ends the app at the first byte that is not UTF-8."""
        assert sys.__stdin__ is not None
        parser, terminal = _Parser(), sys.__stdin__.fileno()
        decode = codecs.getincrementaldecoder(sys.__stdin__.encoding)("surrogateescape").decode
        while not self.exit_event.is_set():
            text = ""
            if select.select([terminal], [], [], 0.1)[0]:
                if not (data := _read(terminal)):
                    self._loop.call_soon_threadsafe(self._app.exit, None, 1)
                    return
                text = decode(data)
            if text.endswith(_CTRL_C):  # Even after half a sequence, or a paste that never ended.
                for message in parser.feed(text[:-1]) if text[:-1] else ():
                    self.process_message(message)
                parser, text = _Parser(), _CTRL_C
            for message in (*(parser.feed(text) if text else ()), *parser.tick()):
                self.process_message(message)


def _read(terminal: int) -> bytes:
    """Nothing, once the terminal is gone."""
    try:
        return os.read(terminal, 4096)
    except OSError:
        return b""
