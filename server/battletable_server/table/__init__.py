"""One table's logic. It does no I/O of its own, and is told the time with each command."""
