"""The board, lessons and hints of The Battle of Red Cliffs."""
