"""What `arena` and `tournament` share: naming the entrants, playing, and saving the games."""
