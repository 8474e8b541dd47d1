"""apnap: a fast, honest, rewindable Magic: The Gathering rules engine."""

from typing import TYPE_CHECKING

from apnap.core.errors import Error, Illegal, InvalidInput, Unsupported
from apnap.core.lazy import load_on_use

if TYPE_CHECKING:
    from apnap.agents.base import Agent
    from apnap.agents.evaluation import evaluate
    from apnap.agents.searchers.alphabeta import AlphaBeta
    from apnap.agents.searchers.mcts import MCTS
    from apnap.api.build import COMPILED
    from apnap.api.cards import Cards
    from apnap.api.deck import Deck
    from apnap.api.game import Game
    from apnap.api.saving import SaveWarning
    from apnap.decks.building.builder import DeckBuilder
    from apnap.proof.legality.verdicts import may

__all__ = [
    "COMPILED",
    "MCTS",
    "Agent",
    "AlphaBeta",
    "Cards",
    "Deck",
    "DeckBuilder",
    "Error",
    "Game",
    "Illegal",
    "InvalidInput",
    "SaveWarning",
    "Unsupported",
    "evaluate",
    "may",
]

# The engine is loaded by the first name that needs it, so that `apnap --help` does not wait for it.
_HOMES = {
    "COMPILED": "apnap.api.build",
    "Agent": "apnap.agents.base",
    "AlphaBeta": "apnap.agents.searchers.alphabeta",
    "MCTS": "apnap.agents.searchers.mcts",
    "evaluate": "apnap.agents.evaluation",
    "Cards": "apnap.api.cards",
    "Deck": "apnap.api.deck",
    "DeckBuilder": "apnap.decks.building.builder",
    "Game": "apnap.api.game",
    "SaveWarning": "apnap.api.saving",
    "may": "apnap.proof.legality.verdicts",
}
load_on_use(globals(), _HOMES)
