"""Racing against the replay of the player's best time on a level."""

from __future__ import annotations

from pacman_nodes.replays.replay import ReplayError
from pacman_nodes.replays.route import Route, route_of
from pacman_nodes.saves.scores import Leaderboard
from pacman_nodes.ui.app import App


def route_to_race(app: App, leaderboard: Leaderboard) -> Route:
    """Empty if there is none, or the player wants none."""
    kept = app.replays.fastest(leaderboard) if app.settings.race_best_time else None
    try:
        return route_of(app.replays.open(kept)) if kept else {}
    except ReplayError as error:
        app.report(f"Your best time cannot run beside you. {error}")
        return {}
