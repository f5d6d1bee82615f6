"""Sampling, playouts and values for The Battle Of… All of this folder is compiled."""
