"""The design window."""
