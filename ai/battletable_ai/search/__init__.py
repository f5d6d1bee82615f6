"""Information-set Monte Carlo tree search. It knows no particular game."""
