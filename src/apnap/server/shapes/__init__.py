"""The shapes of the answers, from which the client's types are generated."""
