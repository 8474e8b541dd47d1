"""The commands of `apnap cards`."""
