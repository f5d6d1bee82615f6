"""Hints, review and replay, for any game."""
