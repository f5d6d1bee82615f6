"""Rules files, for any game."""
