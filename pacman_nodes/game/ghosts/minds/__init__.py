"""The ways in which ghosts choose at a junction. A rule file picks one by name."""

from pacman_nodes.game.ghosts.minds.astar import AStarMind
from pacman_nodes.game.ghosts.minds.base import ArcadeMind, DirectMind, Mind
from pacman_nodes.game.ghosts.minds.flood import FloodMind

MINDS: dict[str, Mind] = {"direct": DirectMind(), "astar": AStarMind(), "flood": FloodMind(), "arcade": ArcadeMind()}
