"""A game that is checked after every choice."""

from typing import final

from apnap.engine.rules import loop
from apnap.engine.rules.timeline import Origin, Timeline
from apnap.engine.state.flags import HAVE_PRIORITY
from apnap.proof.monitor.books import Books
from apnap.proof.monitor.caches import check_characteristics, check_idle_players
from apnap.proof.monitor.census import Census
from apnap.proof.monitor.finding import Finding
from apnap.proof.monitor.offers import check_offers
from apnap.proof.monitor.pending import check_nothing_pending


@final
class Monitor:
    """Call `start`, and then make each choice through `choose`. Both raise a Finding."""

    def __init__(self, origin: Origin) -> None:
        state = origin.build()
        state.is_journaling = True
        self.timeline = Timeline(origin, state, None)
        self.books = Books(state)
        self._census = Census(state)
        state.observer = self.books

    def start(self) -> None:
        loop.run(self.timeline.state)
        self.check()

    def choose(self, index: int) -> None:
        choice = self.timeline.state.choice
        assert choice is not None
        self.timeline.choose(choice, index)
        self.check()

    def check(self) -> None:
        state = self.timeline.state
        self._census.check(state)
        self.books.check(state)
        choice = state.choice
        if choice is None:
            return
        if not choice.values or len(set(choice.values)) < len(choice.values):
            raise Finding("options", "", f"a choice of {choice.kind} has none, or one twice")
        # Half-way through a spell or a declaration, the game may rightly be between two states.
        if state.stage() == HAVE_PRIORITY and not state.is_mid_step:
            check_characteristics(state)
            check_nothing_pending(state)
            check_idle_players(state)
            check_offers(state, choice)
