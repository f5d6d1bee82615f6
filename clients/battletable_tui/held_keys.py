"""Keeps a key that is held down from answering one prompt after another.

A terminal reports no key release, only repeats: the first after a long wait, the rest quickly.
The first looks like a second press, so it is kept back for a moment to see whether more follow.
"""

from enum import Enum, auto

#: Keyboards start to repeat within this many seconds.
FIRST_REPEAT = 0.8
#: They then repeat at least this often, which is quicker than a person taps.
NEXT_REPEAT = 0.1

_MOVING = frozenset({"left", "right", "up", "down", "tab", "shift+tab", "pageup", "pagedown"})


class KeyHandling(Enum):
    PASS = auto()
    #: Pass it after `NEXT_REPEAT`, unless the same key comes again.
    WAIT = auto()
    DROP = auto()


class HeldKeys:
    def __init__(self) -> None:
        self._key = ""
        self._time = 0.0
        self._pressed_before_prompt = False

    def prompt_appeared(self) -> None:
        self._pressed_before_prompt = True

    def judge(self, key: str, now: float) -> KeyHandling:
        same, gap = key == self._key, now - self._time
        self._key, self._time = key, now
        if not same or gap > FIRST_REPEAT or key in _MOVING:
            self._pressed_before_prompt = False
        if not self._pressed_before_prompt:
            return KeyHandling.PASS
        return KeyHandling.DROP if gap < NEXT_REPEAT else KeyHandling.WAIT
