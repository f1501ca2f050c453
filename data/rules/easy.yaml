# medium.yaml explains each key.
summary: Slow ghosts who head straight for you, and often lose their way.
rank: 1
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
  shield: 2
  pellet_stall_ticks: 0
  power_pellet_stall_ticks: 0
  cornering: false

ghosts:
  mind: direct
  error_percent: 25
  look_ahead: 10
  speed: 56
  fright_speed: 38
  flee_speed: 160
  tunnel_speed: 40
  home_speed: 40
  stay_put: 5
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
  cycle: [8, 15]
  after_fright: restart
  reversal: at_once

fright:
  seconds: 10
  flashes: 5

release:
  waits: {blinky: 0, pinky: 2, inky: 5, clyde: 8}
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
  4: {fright: {seconds: 9}}
  7: {fright: {seconds: 7}}
