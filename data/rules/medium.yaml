# Times are in seconds. Speeds are in per cent of 9.375 tiles a second, from 1 to 300.
# A file given to --rules needs only the keys that it changes.
summary: Each ghost plans a few tiles ahead, toward a target of his own.
rank: 2                    # its place in the menu
lives: 3

points:
  pellet: 10
  power_pellet: 50
  ghosts: [200, 400, 800, 1600]   # in turn, for each power pellet
  extra_life_at: 10000     # once; null for never

pacman:
  speed: 80
  fright_speed: 88
  turn_memory: 0.3         # how long a tapped turn waits for its junction
  shield: 2                # how long he cannot be hurt at the start of a life
  pellet_stall_ticks: 0    # how long eating halts him, in sixtieths of a second
  power_pellet_stall_ticks: 0
  cornering: false         # whether an early turn gains up to half a tile
  sight: null              # how many tiles around him are lit; null for all

ghosts:
  mind: astar              # direct, astar, flood or arcade
  error_percent: 0         # direct: how often he takes a wrong turn
  look_ahead: 10           # astar and flood: how many tiles A* searches
  speed: 72
  fright_speed: 48
  flee_speed: 160
  tunnel_speed: 50         # the most on a level's slow edges
  home_speed: 40
  stay_put: 0              # how long all stand still at the start of a life
  rest: 1.5                # how long an eaten ghost takes to revive in a maze without a home
  flee_during_freeze: false    # whether eyes run on while points show for the next ghost
  same_luck_each_life: false   # whether the random source restarts, so that patterns work

aims:
  pinky_lead: 4            # tiles ahead of Pac-Man
  inky_lead: 2             # Inky mirrors Blinky about this point ahead of Pac-Man
  clyde_shyness: 8         # nearer than this, Clyde makes for his corner
  keep_to_paths: true      # whether Pinky's aim stops at a wall
  overflow_quirk: false    # whether "ahead" is up and to the left while Pac-Man faces up

modes:
  # SCATTER, ATTACK, SCATTER and so on. The last pair repeats; after a last SCATTER, ATTACK lasts for ever.
  cycle: [7, 20]
  after_fright: restart    # restart: a fresh SCATTER follows FREIGHT and FLEE. resume: the cycle stands still.
  reversal: at_once        # or next_tile

fright:
  seconds: 7
  flashes: 5

release:
  waits: {blinky: 0, pinky: 1, inky: 4, clyde: 7}
  dot_counters: null       # replaces the waits; see arcade.yaml

elroy: null                # Blinky speeds up as the pellets run out; see arcade.yaml

fruit:                     # each may be null
  cherry:
    looks: cherry
    points: 50
    at_percent: [20, 60]   # of the level's pellets eaten
    seconds: 10
    extra_seconds: 0       # up to this much longer, at random
    effect: {affects: pacman, speed_percent: 130, seconds: 5}
  blue_cherry:
    looks: blue_cherry
    points: 0
    at_percent: [40, 80]
    seconds: 10
    effect: {affects: ghosts, speed_percent: 60, seconds: 6}
  bonus: null

brisk: false               # short pauses, a chain of pellets that rises in pitch, and slow motion for a near miss
pauses:
  first_ready: 3
  ready: 1.5
  ghost_eaten: 0.5
  death: 2.5
  level_clear: 2.5
  win: 4

laps:                      # when the levels come round again
  speed_up_percent: 8      # for each lap
  most: 5                  # laps after which it gets no faster

from_level:                # changes that hold from a level on
  4: {fright: {seconds: 6}}
  7: {fright: {seconds: 4.5}}
  10: {fright: {seconds: 3}}
