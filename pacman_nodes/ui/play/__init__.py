"""A game that a person or a bot plays in the window: the one play scene, and each of its modes."""
