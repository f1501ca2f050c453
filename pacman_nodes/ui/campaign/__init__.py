"""Levels that are played for medals, the built-in campaign's or a pack's: the map, a level, its result, the ending."""
