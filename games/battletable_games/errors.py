"""What a caller can get wrong. Each message names the cause, and is fit to show to a person."""


class GameError(Exception):
    """Bad input, as opposed to a bug of ours."""


class NotationError(GameError):
    """Text that is not a card or a move."""


class RulesError(GameError):
    """Rules that no table can be played with."""


class SetupError(GameError):
    """A game, shape or starting seat that does not exist."""


class IllegalMoveError(GameError):
    """A move that the seat was not offered."""


class PlaybackError(GameError):
    """A recorded chance result that the game cannot have had at this point."""


class TextFileError(GameError):
    """A file that is missing, unreadable, too large or not text."""
