"""The `battletable` command: the only place that wires server, bots and TUI together.

This package is internal. Its commands and flags are promised to last, and its modules are not.
"""
