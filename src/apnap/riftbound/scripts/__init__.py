"""Positions, logs and cases: a board, then steps and expectations, a line each."""
