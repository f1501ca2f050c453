"""The window, scenes, sprites, sound and input. No other package imports pygame."""

import os

# Read when pygame is first imported; its banner would spoil results on stdout.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
