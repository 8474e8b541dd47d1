"""The commands of `apnap riftbound`."""
