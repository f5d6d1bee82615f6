"""Somebody's own program at a private table: what `check` and the arena have in common.

program → gate (TCP, can be cut) → relay (gRPC, takes notes) → a real server ← our bots
"""
