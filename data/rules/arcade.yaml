# medium.yaml explains each key.
summary: The 1980 rules, quirks and all. No shield and no power-ups.
rank: 4
lives: 3

points:
  pellet: 10
  power_pellet: 50
  ghosts: [200, 400, 800, 1600]
  extra_life_at: 10000

pacman:
  speed: 80
  fright_speed: 90
  turn_memory: 0.3
  shield: 0
  pellet_stall_ticks: 1
  power_pellet_stall_ticks: 3
  cornering: true

ghosts:
  mind: arcade
  error_percent: 0
  look_ahead: 10
  speed: 75
  fright_speed: 50
  flee_speed: 160
  tunnel_speed: 40
  home_speed: 40
  stay_put: 0
  rest: 1.5
  flee_during_freeze: true
  same_luck_each_life: true

aims:
  pinky_lead: 4
  inky_lead: 2
  clyde_shyness: 8
  keep_to_paths: false
  overflow_quirk: true

modes:
  cycle: [7, 20, 7, 20, 5, 20, 5]
  after_fright: resume
  reversal: next_tile

fright:
  seconds: 6
  flashes: 5

release:
  waits: {blinky: 0, pinky: 1, inky: 4, clyde: 7}
  dot_counters:
    personal: {pinky: 0, inky: 30, clyde: 60}      # pellets, counted for the first who waits
    after_death: {pinky: 7, inky: 17, clyde: 32}   # one count for all; Clyde's figure only switches it off
    idle_seconds: 4                                # this long without a pellet frees the first who waits

elroy: {pellets_left_1: 20, speed_1: 80, pellets_left_2: 10, speed_2: 85}

fruit:
  cherry: null
  blue_cherry: null
  bonus:
    looks: cherry
    points: 100
    at_percent: [28.6, 69.6]   # the 70th and the 170th of the classic board's 244 pellets
    seconds: 9
    extra_seconds: 1

pauses:
  first_ready: 4.3
  ready: 2
  ghost_eaten: 1
  death: 3.667
  level_clear: 3.6
  win: 4

laps:
  speed_up_percent: 0
  most: 0

from_level:
  2:
    pacman: {speed: 90, fright_speed: 95}
    ghosts: {speed: 85, fright_speed: 55, tunnel_speed: 45}
    modes: {cycle: [7, 20, 7, 20, 5, 1033.233, 0.017]}
    fright: {seconds: 5}
    release: {dot_counters: {personal: {inky: 0, clyde: 50}}}
    elroy: {pellets_left_1: 30, speed_1: 90, pellets_left_2: 15, speed_2: 95}
    fruit: {bonus: {looks: strawberry, points: 300}}
  3:
    fright: {seconds: 4}
    release: {dot_counters: {personal: {clyde: 0}}}
    elroy: {pellets_left_1: 40, pellets_left_2: 20}
    fruit: {bonus: {looks: orange, points: 500}}
  4:
    fright: {seconds: 3}
  5:
    pacman: {speed: 100, fright_speed: 100}
    ghosts: {speed: 95, fright_speed: 60, tunnel_speed: 50}
    modes: {cycle: [5, 20, 5, 20, 5, 1037.233, 0.017]}
    fright: {seconds: 2}
    release: {dot_counters: {idle_seconds: 3}}
    elroy: {speed_1: 100, speed_2: 105}
    fruit: {bonus: {looks: apple, points: 700}}
  6:
    fright: {seconds: 5}
    elroy: {pellets_left_1: 50, pellets_left_2: 25}
  7:
    fright: {seconds: 2}
    fruit: {bonus: {looks: melon, points: 1000}}
  9:
    fright: {seconds: 1, flashes: 3}
    elroy: {pellets_left_1: 60, pellets_left_2: 30}
    fruit: {bonus: {looks: galaxian, points: 2000}}
  10:
    fright: {seconds: 5, flashes: 5}
  11:
    fright: {seconds: 2}
    fruit: {bonus: {looks: bell, points: 3000}}
  12:
    fright: {seconds: 1, flashes: 3}
    elroy: {pellets_left_1: 80, pellets_left_2: 40}
  13:
    fruit: {bonus: {looks: key, points: 5000}}
  14:
    fright: {seconds: 3, flashes: 5}
  15:
    fright: {seconds: 1, flashes: 3}
    elroy: {pellets_left_1: 100, pellets_left_2: 50}
  17:
    fright: {seconds: 0, flashes: 0}
  18:
    fright: {seconds: 1, flashes: 3}
  19:
    fright: {seconds: 0, flashes: 0}
    elroy: {pellets_left_1: 120, pellets_left_2: 60}
  21:
    pacman: {speed: 90}
