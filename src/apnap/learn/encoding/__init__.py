"""Turning positions into rows of bytes, and stepping games. It is compiled, and uses no NumPy."""
