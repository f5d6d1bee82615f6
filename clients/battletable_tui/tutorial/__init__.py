"""Shows the coach's lessons on the real board."""
