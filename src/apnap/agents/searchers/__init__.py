"""The agents that search: their settings, budgets and results, around the compiled `search`."""

from apnap.agents.searchers.base import Analysis, Searcher

__all__ = ["Analysis", "Searcher"]
