"""Riftbound: a bounded rules kernel for preparation. Numbers in comments are Core Rules."""
