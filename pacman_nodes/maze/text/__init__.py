"""Reading maze and pellet text."""
