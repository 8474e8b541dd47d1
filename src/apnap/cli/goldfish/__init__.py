"""`apnap goldfish`."""

from apnap.cli.goldfish.command import goldfish

__all__ = ["goldfish"]
