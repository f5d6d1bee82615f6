"""Finished games: as a value, as text, and as files in a folder."""
