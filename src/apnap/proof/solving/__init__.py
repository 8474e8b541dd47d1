"""Solving puzzles: a forced win in a `.pzl` position, or the proof that there is none."""
