"""Notes on what a class says to no effect: names that nothing reads, late changes, and features in the wrong place."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from difflib import get_close_matches

from pacman_nodes.features import KINDS
from pacman_nodes.features.feature import feature_names
from pacman_nodes.files.problems import Problem
from pacman_nodes.loading.level_nodes import LevelNodes
from pacman_nodes.loading.near_misses import ATTRIBUTES, HOOKS
from pacman_nodes.loading.notes.level_code import LevelCode, Script, names_defined_by, with_imported_neighbours
from pacman_nodes.maze.board import Board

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
    (r"^(maze|map|layout|grid)$", "write maze = Maze(...) around the drawing, or name its file in maze_file"),
)
_READ_BY_THE_GAME = {*dir(LevelNodes), "entity", "entrance", "node_dict", "pellets", "power_pellets"}
_KINDS = {kind.__name__ for kind in KINDS}


def hint_for(name: str) -> str | None:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower()
    if misspelt := get_close_matches(words.replace(" ", "_"), [*ATTRIBUTES, *HOOKS], n=1, cutoff=0.85):
        return f"you may mean {misspelt[0]}"
    return next((hint for pattern, hint in _HINTS if re.search(pattern, words)), None)


def unused_name_notes(code: LevelCode) -> Iterator[Problem]:
    reads = _Reads(with_imported_neighbours(code.scripts))

    read_by_the_game = _READ_BY_THE_GAME | feature_names(code.level)

    def is_unused(name: str) -> bool:
        return not name.startswith("_") and name not in read_by_the_game and name not in reads

    for base in code.classes:
        for name in filter(is_unused, vars(base)):
            yield code.source.problem(name, _message(name))
    for script, _, target in code.assignments_to_self():
        if is_unused(target.attr):
            yield script.note(target, _message(target.attr))
    for script in code.scripts:
        for statement in script.tree.body:
            for name in names_defined_by(statement):
                if name in (*ATTRIBUTES, *HOOKS) and name not in reads.variables:
                    yield script.note(statement, f"nothing uses {name} outside the class; indent it into the class")


def _message(name: str) -> str:
    hint = hint_for(name) or f"remove it, or call it _{name} if it is only for you"
    return f"nothing uses {name}; {hint}"


class _Reads:
    """The names that some scripts may read. In doubt a name counts as read, since a false note is the worse."""

    def __init__(self, scripts: list[Script]) -> None:
        self.variables: set[str] = set()
        self.attributes: set[str] = set()
        self.patterns: set[str] = set()  # of names that are put together as the code runs
        for script in scripts:
            for node in ast.walk(script.tree):
                match node:
                    case ast.Name(name, ctx=ast.Load()):
                        self.variables.add(name)
                    case ast.Attribute(attr=name, ctx=ast.Load()):
                        self.attributes.add(name)
                    case ast.Call(func=ast.Name("getattr" | "hasattr"), args=[_, name_expression, *_]):
                        self.patterns.add(_pattern_of(name_expression))

    def __contains__(self, name: str) -> bool:
        if name in self.variables or name in self.attributes:
            return True
        return any(re.fullmatch(pattern, name) for pattern in self.patterns)


def _pattern_of(text: ast.expr) -> str:
    """Return a regular expression for every string that an expression could give."""
    match text:
        case ast.Constant(str(literal)):
            return re.escape(literal)
        case ast.JoinedStr(parts):
            return "".join(map(_pattern_of, parts))
        case ast.BinOp(left, ast.Add(), right):
            return _pattern_of(left) + _pattern_of(right)
    return ".*"


def late_attribute_notes(code: LevelCode, board: Board) -> Iterator[Problem]:
    for name, hook in board.late_attributes.items():
        right_place = "in the class itself" if name.endswith("_file") else "in the class itself, or in create_node_list"
        message = f"{name} is changed too late to count, since it is read before {hook} runs; set it {right_place}"
        yield _note_at_change(code, name, hook, message)


def _note_at_change(code: LevelCode, name: str, hook: str, message: str) -> Problem:
    """Place a note at the assignment in the hook, or else at the hook itself."""
    for script, method, target in code.assignments_to_self():
        if method == hook and target.attr == name:
            return script.note(target, message)
    return code.source.problem(hook, message)


def stray_feature_notes(code: LevelCode) -> Iterator[Problem]:
    """Look only in the level's own file, since one with base classes may hold features that other levels use."""
    for script in code.scripts[:1]:
        kinds = _imported_kinds(script.tree)
        in_classes = {item for node in ast.walk(script.tree) if isinstance(node, ast.ClassDef) for item in node.body}
        for statement in ast.walk(script.tree):
            match statement:
                case ast.Expr(value) | ast.AnnAssign(annotation=value, value=None) if kind := _kind(value, kinds):
                    advice = f"in the class, write {kind.lower()} = {kind}(...)"
                    yield script.note(statement, f"this {kind} does nothing, since it is not assigned; {advice}")
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), value=value):
                    kind = _kind(value, kinds)
                    if kind and statement not in in_classes and not _is_read(name, script.tree):
                        advice = f"a {kind} counts only as an attribute, so move it into the class"
                        yield script.note(statement, f"{name} does nothing here; {advice}")


def _imported_kinds(tree: ast.Module) -> dict[str, str]:
    """Return the kind of feature that each name makes, as the script would write it in a call."""
    kinds = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module == "pacman_nodes":
            for alias in node.names:
                if alias.name == "*":
                    kinds.update({kind: kind for kind in _KINDS})
                elif alias.name in _KINDS:
                    kinds[alias.asname or alias.name] = alias.name
        elif isinstance(node, ast.Import):
            for alias in node.names:
                if alias.name == "pacman_nodes":
                    kinds.update({f"{alias.asname or alias.name}.{kind}": kind for kind in _KINDS})
    return kinds


def _kind(value: ast.expr | None, kinds: dict[str, str]) -> str | None:
    return kinds.get(ast.unparse(value.func)) if isinstance(value, ast.Call) else None


def _is_read(name: str, tree: ast.Module) -> bool:
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return any(node.id == name and isinstance(node.ctx, ast.Load) for node in names)
