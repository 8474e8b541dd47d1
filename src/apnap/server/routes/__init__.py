"""The HTTP routes, one subject a file. They load no cards."""
