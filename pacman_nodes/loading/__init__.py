"""From a level class to a board: reading its files, running its hooks, freezing its graphs and checking them."""
