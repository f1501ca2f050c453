"""Drawing a game in play: the maze, the actors, the HUD and what lies over them."""
