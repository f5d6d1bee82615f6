"""Search, policies and the arena. Knows no network."""
