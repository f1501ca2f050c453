from pacman_nodes import At, Gate, Ghost, Goal, LevelNodes, Rules


class EveryFeatureNodes(LevelNodes):
    """One of each."""

    maze_file = "every_feature_maze.txt"
    pacman_start = At(2, 0)

    door = Gate([(3, 4)], keys=[1, At(4, 2)])
    flip = Gate(edges=[(At(8, 3), At(12, 3))], switches=[(1, 2)], open=True, stops=["pacman"])
    timed = Gate([(3, 6)], switches=[8], seconds=3)
    clock = Gate([(8, 9)], cycle=(2, 4))
    larder = Gate([(4, 7)], pellets_left=30)
    toll = Gate([(6, 9)], open_when=lambda game: game.score >= 10)

    sue = Ghost(like="pinky", color="violet", start=4, speed=110, aim=lambda game, ghost: game.pacman.position)
    guard = Ghost(patrol=[6, 7])
    dozy = Ghost(start=9, wakes_within=2, steer=lambda game, ghost: ghost.ways[0])

    rules = Rules(lives=5, pacman={"sight": 6})
    goal = Goal(pellets=True, exit=4, score=100, survive=5, within=120, par=50)
