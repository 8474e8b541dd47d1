"""The simulation: integers only, with commands as its one input. It is compiled."""
