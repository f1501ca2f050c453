"""Pac-Man's components: steering and eating."""
