"""The commands of `apnap catalog`."""
