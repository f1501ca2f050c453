"""Making and playing sound."""
