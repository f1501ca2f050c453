"""`LevelNodes`, the class that a level extends: its attributes, its hooks, and editing its nodes."""
