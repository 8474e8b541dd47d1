"""Random games under the monitor: `apnap fuzz` and `apnap verify`."""
