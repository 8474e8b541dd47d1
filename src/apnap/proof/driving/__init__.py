"""Playing a game by meaning: what scenarios, cases and questions of legality share."""
