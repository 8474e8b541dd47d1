"""The corrections to Forge's scripts, one subject a file. `mending` says how they are applied."""
