"""The commands of `apnap beat`."""
