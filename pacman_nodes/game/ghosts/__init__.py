"""The ghosts' components: movement, modes, release from the home, fright, and minds."""
