# Settings of pacman-nodes. Edit as you like: the game changes only the lines it must.
version: 1
difficulty: hard
volume: 40
muted: true
game_speed: 80
color_blind: true
reduced_flashing: true
fullscreen: true
name: Zoë
keys:
  up: [up, i]
  left: [left, j]
  down: [down, k]
  right: [right, l]
  confirm: [return, space]
  back: [escape, backspace]
  pause: [p]
  graph: [g]
  mute: ['0']
  fullscreen: [f11]
buttons:
  up: [dpad_up]
  left: [dpad_left]
  down: [dpad_down]
  right: [dpad_right]
  confirm: [b]
  back: [a]
  pause: [start]
  graph: [back]
  mute: [y]
  fullscreen: []
