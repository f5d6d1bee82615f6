"""Starts and stops the processes behind a command: servers and their bot hosts."""
