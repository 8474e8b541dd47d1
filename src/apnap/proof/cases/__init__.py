"""Positions followed by moves and expectations, in readable lines."""
