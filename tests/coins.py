"""A toy feature, written as "Add a feature" in docs/architecture.md says."""

from pacman_nodes.features.feature import Feature, Sprite
from pacman_nodes.features.fields import Spots, Whole


class Coins(Feature):
    """Coins that Pac-Man picks up for points."""

    at: Spots = Spots("coin")
    points: Whole = Whole(1, 10_000)

    positional = 1

    def first_state(self):
        return frozenset(self.at)

    def touched(self, left, spot, play):
        if spot in left:
            play.award(self.points or 100)
        return left - {spot}

    def sprites(self, left):
        return [Sprite(spot, "coin") for spot in self.at if spot in left]
