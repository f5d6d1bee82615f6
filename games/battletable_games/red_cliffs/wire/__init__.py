"""Views, moves and events of Red Cliffs, to and from their messages."""
