lives: 5
ghosts:
  mind: flood
elroy: {pellets_left_1: 20, speed_1: 80, pellets_left_2: 10, speed_2: 85}
fruit:
  blue_cherry: null
  bonus: {looks: bell, points: 300, at_percent: [50], seconds: 9}
from_level:
  3: {ghosts: {speed: 85}}
  6: {fright: {seconds: 2}}
