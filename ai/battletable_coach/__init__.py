"""What a client tells a player about a game: previews, reasons, hints, review and lessons.

It works from one seat's view, and knows no user interface and no network. This package is
internal: its names may change in any release.
"""
