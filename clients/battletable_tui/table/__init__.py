"""The table screen: the frame around a board, and the sources that feed it."""
