"""A player or a spectator at a table on a server, from sitting down to the rematch."""
