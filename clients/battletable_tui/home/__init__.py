"""The home screen, and what it opens for someone who plays alone."""
