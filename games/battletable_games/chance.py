"""Chance as an argument: the only way that randomness reaches the rules."""

from mypy_extensions import mypyc_attr


@mypyc_attr(allow_interpreted_subclasses=True)
class Chance:
    """A source of shuffles and lots.

    Each `purpose` (one lower-case word, such as "deal" or "raid") is a stream of its own, so a
    lot drawn for one does not shift another.
    """

    def shuffle(self, purpose: str, items: list[int]) -> None:
        """Put `items` in a random order, in place."""
        raise NotImplementedError

    def pick(self, purpose: str, items: list[int]) -> int:
        """One of `items`, which is not empty, each entry as likely as any other."""
        raise NotImplementedError
