"""Headless bots: the client library joined to the search."""
