"""The rules of play: entities and components, ghost modes and minds, scoring, events and bots."""
