"""The screens that any other may lead to: settings and leaderboards."""
