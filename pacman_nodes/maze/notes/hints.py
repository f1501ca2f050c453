"""What an author probably wants when he writes a name that nothing reads."""

from __future__ import annotations

import re
from difflib import get_close_matches

from pacman_nodes.maze.level.near_misses import ATTRIBUTES, HOOKS

_DURING_PLAY = "no method of a level runs during a game; see Gate(open_when=...) and Ghost(aim=..., steer=...)"

# The first pattern that fits the name's words decides, so the narrower ones come first.
_HINTS = (
    (r"^(on|when|after|before|handle) |^(update|tick|step)$", _DURING_PLAY),
    (r"^(setup|set up|init|build|load)$", "to change the nodes at load, override a hook such as create_node_list"),
    (r"fright|freight|blue|power (time|seconds|duration)", 'write rules = Rules(fright={"seconds": 3})'),
    (r"(blinky|pinky|inky|clyde) (speed|colou?r)", 'to change one ghost, write pinky = Ghost(speed=120, color="red")'),
    (r"(pac ?man|player) speed", 'write rules = Rules(pacman={"speed": 90})'),
    (r"speed|fast", 'write rules = Rules(ghosts={"speed": 85}), or pinky = Ghost(speed=120) for one ghost'),
    (r"\b(lives|life)\b", "write rules = Rules(lives=5)"),
    (r"\b(target|goal|win|winning|min) score|score (goal|to win)", "write goal = Goal(score=2000)"),
    (r"\b(points|scores?|bonus)\b", 'to change what things score, write rules = Rules(points={"pellet": 20})'),
    (r"\b(dark|darkness|fog|sight|light|vision)\b", 'write rules = Rules(pacman={"sight": 5})'),
    (r"difficulty|^rules$", 'the player chooses the difficulty; write rules = Rules(ghosts={"speed": 85}) over it'),
    (r"\b(par|medal)\b", "write goal = Goal(par=45)"),
    (r"\bsurviv", "write goal = Goal(survive=60)"),
    (r"\b(time|timer|timeout|seconds|countdown|within)\b", "for a time limit, write goal = Goal(within=60)"),
    (r"\b(goal|exit|win|finish)\b", "write goal = Goal(exit=At(5, 1))"),
    (r"\b(patrols?|guards?)\b", "write guard = Ghost(patrol=[9, 22, 17])"),
    (r"\b(a?sleep|sleeper|sleeping)\b", "write sleeper = Ghost(start=9, wakes_within=3)"),
    (r"\b(bridges?|overpass)\b", "a bridge is = in the maze text"),
    (r"\b(intro|introduction|description|hint|story)\b", "the class's docstring is shown as the level begins"),
    (r"\b(home|house|pen)\b", "home_entrance places the ghosts' home"),
    (r"\b(switch|switches|buttons?|levers?)\b", "write door = Gate([(12, 13)], switches=[8])"),
    (r"\b(doors?|gates?|keys?|locks?)\b", "write door = Gate([(12, 13)], keys=[57])"),
    (r"tunnel|teleport|warp|wrap", "portals joins two nodes, such as portals = ((1, 2),)"),
    (r"one ?way", "ghost_one_way lists the ghosts' one-way paths"),
    (r"colou?r", "wall_color sets the walls' colour, and Ghost(color=\"violet\") a ghost's"),
    (r"fruit|cherry", "fruit_spot places the fruit, and Rules(fruit=...) sets its kinds"),
    (r"scatter|corner", "scatter_targets gives each ghost his corner"),
    (r"(ghosts?|blinky|pinky|inky|clyde) (start|spawn|node|pos)", 'write ghost_starts = {"blinky": 7}'),
    (r"\b(num|number|count|n)\b.*ghost|ghosts? count|enemies", 'name those who play, as in ghosts = ("blinky",)'),
    (r"\b(extra|new|own|fifth|custom) ghosts?", 'write sue = Ghost(like="pinky")'),
    (r"\b(start|spawn)\b", "pacman_start places Pac-Man"),
    (r"^(level )?name$", "title names the level"),
    (r"^(maze|map|layout|grid)$", "maze_file names the file that holds the maze"),
)


def hint_for(name: str) -> str | None:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower()
    if misspelt := get_close_matches(words.replace(" ", "_"), [*ATTRIBUTES, *HOOKS], n=1, cutoff=0.85):
        return f"you may mean {misspelt[0]}"
    return next((hint for pattern, hint in _HINTS if re.search(pattern, words)), None)
