"""Forge's `res` folder: finding it, reading it and translating its card scripts."""
