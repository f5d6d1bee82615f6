"""Fits the bots' weights by self-play. Only this package imports NumPy, and no bot imports it."""
