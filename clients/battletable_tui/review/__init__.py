"""The pages for a finished game: its review and its replay."""
