"""Lobby, tables, clocks, journal and API handlers. Knows no particular game, and no bot.

This package is internal: any name in it may change between releases.
"""
