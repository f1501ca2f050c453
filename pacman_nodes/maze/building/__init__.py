"""From a level class to a board: running it for each entity, freezing the graphs, and checking them."""
