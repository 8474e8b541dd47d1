"""The public `Cards`, `Deck` and `Game`: the engine joined to its formats."""
