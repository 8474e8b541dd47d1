"""How often a deck can do something by a turn, against an opponent who does nothing."""
