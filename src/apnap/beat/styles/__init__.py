"""Scripted players. They have a seat's view and its commands, and nothing else."""

from apnap.beat.styles.blind import AllIn, Turtle
from apnap.beat.styles.reader import Reader
from apnap.beat.styles.script import Script

STYLES: dict[str, type[Script]] = {"all-in": AllIn, "turtle": Turtle, "reader": Reader}
