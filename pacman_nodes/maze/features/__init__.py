"""What makes a level special: gates, ghosts of its own, its own rules, and its goal."""
