"""Version 1 of the protocol. `make protos` generates every other module here."""
