"""Runs somebody's own program at a private table, for `check` and for the arena.

program → proxy (TCP, can be cut) → relay (gRPC, takes notes) → a real server ← our bots
"""
