"""The Battle of Red Cliffs."""
