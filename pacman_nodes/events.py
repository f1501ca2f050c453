"""What `Game.step` reports: one frozen record for each kind of thing that can happen."""

from pacman_nodes.game.events import *  # noqa: F403
from pacman_nodes.game.events import __all__ as __all__
