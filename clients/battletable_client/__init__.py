"""The client library behind the terminal client and the bots: connect, join, resume."""
