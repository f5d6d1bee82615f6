"""The home screen, and the pages that need no server."""
