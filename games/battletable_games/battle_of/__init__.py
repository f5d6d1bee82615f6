"""The Battle Of…, the two-player lane battle."""
