# medium.yaml explains each key.
summary: The ghosts hunt as a pack and close in from both sides.
rank: 3
lives: 3

points:
  pellet: 10
  power_pellet: 50
  ghosts: [200, 400, 800, 1600]
  extra_life_at: 10000

pacman:
  speed: 80
  fright_speed: 88
  turn_memory: 0.3
  shield: 0
  pellet_stall_ticks: 0
  power_pellet_stall_ticks: 0
  cornering: false

ghosts:
  mind: flood
  error_percent: 0
  look_ahead: 10
  speed: 75
  fright_speed: 52
  flee_speed: 160
  tunnel_speed: 50
  home_speed: 40
  stay_put: 0
  rest: 1.5
  flee_during_freeze: false
  same_luck_each_life: false

aims:
  pinky_lead: 4
  inky_lead: 2
  clyde_shyness: 8
  keep_to_paths: true
  overflow_quirk: false

modes:
  cycle: [5, 20]
  after_fright: restart
  reversal: at_once

fright:
  seconds: 5
  flashes: 4

release:
  waits: {blinky: 0, pinky: 1, inky: 3, clyde: 5}
  dot_counters: null

elroy: null

fruit:
  cherry:
    looks: cherry
    points: 50
    at_percent: [20, 60]
    seconds: 10
    extra_seconds: 0
    effect: {affects: pacman, speed_percent: 130, seconds: 5}
  blue_cherry:
    looks: blue_cherry
    points: 0
    at_percent: [40, 80]
    seconds: 10
    effect: {affects: ghosts, speed_percent: 60, seconds: 6}
  bonus: null

pauses:
  first_ready: 3
  ready: 1.5
  ghost_eaten: 0.5
  death: 2.5
  level_clear: 2.5
  win: 4

laps:
  speed_up_percent: 8
  most: 5

from_level:
  4: {fright: {seconds: 4}}
  7: {fright: {seconds: 3}}
