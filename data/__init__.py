"""The built-in levels' text, and the rules of each difficulty."""
