"""The commands of `apnap deck`."""
