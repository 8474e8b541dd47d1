"""The search through one game of a known shuffle. It is compiled."""
