"""Internal: what servers and clients assume when they are not told."""

DEFAULT_PORT = 20808
