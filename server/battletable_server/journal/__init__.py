"""What the server stores: one SQLite file in the data folder."""
