"""Watching a recorded game or a bot, and making a clip of one."""
