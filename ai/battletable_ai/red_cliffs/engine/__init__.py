"""Sampling, playouts and values for Red Cliffs. All of this folder is compiled."""
