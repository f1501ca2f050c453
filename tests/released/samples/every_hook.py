"""A level as release 1.0.0 allowed it to be written. It must load as it stands, so never edit it."""

from pacman_nodes import Direction, LevelNodes


class EveryHookNodes(LevelNodes):
    """Every documented attribute, hook and method."""

    maze_file = "every_hook_maze.txt"
    pellet_file = "every_hook_pellets.txt"
    pacman_start = (43, 45)
    pacman_direction = Direction.RIGHT
    portals = ((31, 35), (1, 60, Direction.UP), (10, 66, Direction.UP, Direction.RIGHT))
    home_entrance = (23, 25)
    ghost_starts = {"pinky": 7}
    ghosts = ("blinky", "pinky", "inky", "clyde")
    ghost_one_way = ((22, 23), (24, 25))
    slow_edges = ((31, 35),)
    scatter_targets = {"inky": (27, 31), "clyde": 1}
    fruit_spot = 3
    title = "Every hook"
    wall_color = "#3366ff"

    # Names that 1.0.0 left to the level's author.
    rules = "no running"
    gates = ((4, 7),)
    keys = {"first": (3, 1)}
    goal = 3

    def __init__(self, entity="pacman"):
        self.hooks_run = []
        super().__init__(entity)

    def create_node_list(self, dump=None):
        self.hooks_run.append("create_node_list")
        super().create_node_list(dump)
        self.pellets.remove(self.keys["first"])
        self.power_pellets.add(self.keys["first"])

    def set_portal(self):
        self.hooks_run.append("set_portal")
        super().set_portal()
        self.link(2, 8, one_way=True, portal=True)

    def set_pac_node(self):
        self.hooks_run.append("set_pac_node")
        self.unlink(2, 8, one_way=True)
        return super().set_pac_node()

    def adjust_ghost_nodes(self):
        self.hooks_run.append("adjust_ghost_nodes")
        super().adjust_ghost_nodes()
        if self.entity == "pinky":
            for first, second in self.gates:
                self.link(first, second)

    def set_home_nodes(self):
        self.hooks_run.append("set_home_nodes")
        super().set_home_nodes()
        self.link(self.add_node((0, 1), 500), self.node_dict[1])
        self.link(self.add_node((0, 5)), self.goal)
        self.hide(1, Direction.LEFT)
        self.hide(self.goal, 501)
        self.show(self.goal, 501)

    def set_inky_nodes(self):
        self.hooks_run.append("set_inky_nodes")
        super().set_inky_nodes()

    def set_clyde_nodes(self):
        self.hooks_run.append("set_clyde_nodes")
        super().set_clyde_nodes()

    def release_from_home(self):
        self.hooks_run.append("release_from_home")
        super().release_from_home()

    def send_back_home(self):
        self.hooks_run.append("send_back_home")
        super().send_back_home()
