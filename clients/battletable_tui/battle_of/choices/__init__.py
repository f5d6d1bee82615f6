"""How picks on the board become moves, for each kind of decision. No screen is needed."""
