"""A game that is running in the window: what all its modes share, each mode, and the screens over and after it."""
