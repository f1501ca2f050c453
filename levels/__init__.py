"""The built-in levels: one `LevelNodes` class a file."""
