"""The commands of `apnap riftbound deck`."""
