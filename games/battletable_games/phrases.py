"""The turns of phrase that every game's words need."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    """Such as "1 card" and "2 cards"."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(words: Sequence[str], last: str = "and") -> str:
    """Such as "Ann, Bo and Cy"."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
