"""Lobby, tables, clocks, journal and gRPC handlers. Knows no particular game, and no bot."""
