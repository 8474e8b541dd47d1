"""Forge's replacement effects (`R:Event$`), one family a file."""
