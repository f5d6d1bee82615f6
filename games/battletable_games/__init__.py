"""The rules of both games, and the one interface that they implement."""
