"""What the routes have done in worker processes. It imports no web framework."""
