"""The ways in which calls reach the API. A transport carries messages, and holds no rule."""
