"""The server's memory on disk: one SQLite file in the data folder."""
