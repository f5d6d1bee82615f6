"""A command's own way to fail."""


class CommandError(Exception):
    """Shown as one line on standard error, with exit status 1."""
