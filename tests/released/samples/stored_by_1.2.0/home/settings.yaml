# Settings of pacman-nodes. Edit as you like: the game changes only the lines it must.
version: 1
difficulty: medium
volume: 30
music_volume: 70
muted: false
game_speed: 100
late_turns: true
race_best_time: true
hints: true
color_blind: true
reduced_flashing: false
fullscreen: false
window_size: null
design_window_size: null
name: ''
hints_seen: []
keys:
  up: [up, w]
  left: [left, a]
  down: [down, s]
  right: [right, d]
  confirm: [return, space]
  back: [escape, backspace]
  pause: [p]
  graph: [g]
  mute: [m]
  fullscreen: [f11]
buttons:
  up: [dpad_up]
  left: [dpad_left]
  down: [dpad_down]
  right: [dpad_right]
  confirm: [a]
  back: [b]
  pause: [start]
  graph: [back]
  mute: []
  fullscreen: []
