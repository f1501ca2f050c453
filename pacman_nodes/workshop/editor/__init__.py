"""The editing model behind the design window. It knows nothing of windows."""
