"""What a player keeps between games: settings and scores."""
