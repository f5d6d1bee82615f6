"""The Battle Of… on the screen: its board, its lessons and its words."""
