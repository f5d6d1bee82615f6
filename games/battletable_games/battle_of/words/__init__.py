"""Cards, moves, events and rules of The Battle Of… in plain English."""
