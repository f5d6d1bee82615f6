"""Finding or hosting a server, and creating or joining a table on it."""
