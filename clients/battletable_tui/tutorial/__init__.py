"""Lessons on the real rules and the real board. Each game's folder supplies its own."""
