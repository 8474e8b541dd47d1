"""The offline grammar. Each module adds its rules to `GRAMMAR`."""

from apnap.goldfish.english.grammar import amounts, clauses, measures, sentences, things, times
from apnap.goldfish.english.grammar.base import GRAMMAR

__all__ = ["GRAMMAR", "amounts", "clauses", "measures", "sentences", "things", "times"]
