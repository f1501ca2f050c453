"""The game as a Gymnasium environment. Importing this registers `PacmanNodes-v0`."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f'pacman_nodes.gym needs {error.name}; install the gym extra: pip install "pacman-nodes[gym]"', name=error.name
    ) from None

from pacman_nodes.gym.env import ACTIONS, PacmanNodesEnv
from pacman_nodes.gym.grid import PLANES

__all__ = ["ACTIONS", "PLANES", "PacmanNodesEnv"]

gymnasium.register("PacmanNodes-v0", entry_point=f"{__name__}:PacmanNodesEnv")
