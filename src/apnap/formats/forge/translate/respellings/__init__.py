"""The entries of `respelling`, one subject a file."""
