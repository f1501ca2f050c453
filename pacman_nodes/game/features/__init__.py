"""A level's gates and its goal, in play."""
