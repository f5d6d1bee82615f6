"""A place at a table on a server, from sitting down to the rematch."""
