"""`battletable check`: takes somebody's client through all that a table can do to it."""
