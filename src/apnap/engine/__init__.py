"""The rules engine: the state of a game, the rules that move it on, and the card vocabulary."""
