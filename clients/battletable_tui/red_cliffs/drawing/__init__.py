"""The board's parts, each drawn on a canvas from one `Picture`."""
