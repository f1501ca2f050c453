"""Packs: levels that are shared as one zip file."""
