"""Handlers of the parts of a cost, such as `Sac<1/Creature>`."""
