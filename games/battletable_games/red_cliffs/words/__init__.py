"""Cards, moves, events and rules of Red Cliffs in plain English."""
