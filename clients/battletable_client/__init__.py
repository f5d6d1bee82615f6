"""The Python client library: find a server, connect, join and resume."""
