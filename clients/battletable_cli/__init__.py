"""The `battletable` command: the only place that wires server, bots and TUI together."""
