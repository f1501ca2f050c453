"""From maze text to node dictionaries: grids, nodes, `LevelNodes`, checks and searches."""
