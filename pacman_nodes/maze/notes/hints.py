"""What an author probably wants when he writes a name that nothing reads."""

from __future__ import annotations

import re
from difflib import get_close_matches

from pacman_nodes.maze.level.near_misses import ATTRIBUTES, HOOKS

_RULE_FILE = "is set in a rule file, which you play with --rules FILE"

# The first pattern that fits the name's words decides, so the narrower ones come first.
_HINTS = (
    (r"^(on|when|after|before|handle) |^(update|tick|step)$", "no method of a level runs during a game"),
    (r"^(setup|set up|init|build|load)$", "to change the nodes at load, override a hook such as create_node_list"),
    (r"fright|freight|blue|power (time|seconds|duration)", f"the time of a fright {_RULE_FILE}"),
    (r"speed|fast", f"speed {_RULE_FILE}"),
    (r"\b(lives|life)\b", f"the number of lives {_RULE_FILE}"),
    (r"\b(points|scores?|bonus)\b", f"what things score {_RULE_FILE}"),
    (r"difficulty|^rules$", "the player chooses the rules, with --difficulty and --rules"),
    (r"\b(time|timer|timeout|seconds|countdown)\b", "a level has no time limit, and ends with its last pellet"),
    (r"\b(goal|exit|win|finish)\b", "a level ends with its last pellet"),
    (r"\b(home|house|pen)\b", "home_entrance places the ghosts' home"),
    (r"\b(doors?|gates?|keys?|switch|switches)\b", "to shut a way for some entities, call self.hide in a hook"),
    (r"tunnel|teleport|warp|wrap", "portals joins two nodes, such as portals = ((1, 2),)"),
    (r"one ?way", "ghost_one_way lists the ghosts' one-way paths"),
    (r"colou?r", "the one colour that a level sets is wall_color"),
    (r"fruit|cherry", f"fruit_spot places the fruit, and its kind {_RULE_FILE}"),
    (r"scatter|corner", "scatter_targets gives each ghost his corner"),
    (r"(ghosts?|blinky|pinky|inky|clyde) (start|spawn|node|pos)", 'write ghost_starts = {"blinky": 7}'),
    (r"\b(num|number|count|n)\b.*ghost|ghosts? count|enemies", 'name those who play, as in ghosts = ("blinky",)'),
    (r"\b(start|spawn)\b", "pacman_start places Pac-Man"),
    (r"^(level )?name$", "title names the level"),
    (r"^(maze|map|layout|grid)$", "maze_file names the file that holds the maze"),
)


def hint_for(name: str) -> str | None:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower()
    if misspelt := get_close_matches(words.replace(" ", "_"), [*ATTRIBUTES, *HOOKS], n=1, cutoff=0.85):
        return f"you may mean {misspelt[0]}"
    return next((hint for pattern, hint in _HINTS if re.search(pattern, words)), None)
