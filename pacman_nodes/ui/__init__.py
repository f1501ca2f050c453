"""The window, scenes, sprites, sound and input. No other package imports pygame."""

import os

# Read when pygame is first imported; its banner would spoil results on stdout.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

_MEND = "pip uninstall -y pygame pygame-ce && pip install pygame-ce"
try:
    from pygame import IS_CE  # noqa: F401
except ImportError:
    # The two packages share one folder, so installing either breaks the other.
    raise ImportError(
        f"This game needs pygame-ce, and plain pygame is in its way. Run: {_MEND}", name="pygame"
    ) from None
