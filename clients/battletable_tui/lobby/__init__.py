"""Finding or hosting a server, and gathering a table on it."""
