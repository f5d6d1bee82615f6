"""The networks that self-play trains, their files, and running them. It knows no one game."""
