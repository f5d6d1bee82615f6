"""The handlers of the protocol's calls, and the guard before them. They know no transport."""
