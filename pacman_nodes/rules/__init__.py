"""The values that a difficulty or a rule file sets."""
