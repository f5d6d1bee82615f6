"""The subcommands, and the options and inputs that they share."""
