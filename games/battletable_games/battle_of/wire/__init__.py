"""Views, moves and events of The Battle Of…, to and from their messages."""
