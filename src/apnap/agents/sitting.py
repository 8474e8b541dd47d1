"""A game with people at some seats and agents at the rest, and what the people can do with it."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

from apnap.agents.base import Agent
from apnap.agents.match import MOST_CHOICES, derived_seed
from apnap.agents.naming import summary
from apnap.agents.roster import start_agent
from apnap.api.cards import Cards
from apnap.api.game import Game
from apnap.api.history import History
from apnap.core.errors import Illegal, InvalidInput
from apnap.core.spelling import quoted

HUMAN = "human"


def is_position(path: str) -> bool:
    return path.lower().endswith(".pzl")


class Sitting:
    """Between calls, the game is over or waits for a person. `viewer` is the last one asked."""

    def __init__(self, game: Game, seats: Sequence[str], seed: int, cards: Cards) -> None:
        self.game = game
        self.seats = list(seats)
        self.seed = seed
        self.cards = cards
        self.viewer = self.seats.index(HUMAN) if HUMAN in seats else 0
        self._histories = [History(seat) for seat in range(len(seats))]
        self._agents: dict[int, Agent] = {}
        self.replace(game)

    def replace(self, game: Game) -> None:
        if game._timeline.state.player_count != len(self.seats):
            raise InvalidInput(
                f"that game does not have {len(self.seats)} players, as this one has"
            )
        self.game = game
        with redirect_stdout(sys.stderr):
            self._agents = {
                seat: start_agent(name, seat, derived_seed(self.seed, seat), self.cards)
                for seat, name in enumerate(self.seats)
                if name != HUMAN
            }
        self._let_agents_play()

    def log(self) -> list[str]:
        return self._histories[self.viewer].of(self.game._timeline)

    def choose(self, index: int) -> None:
        self.game.choose(index)
        self._let_agents_play()

    def concede(self) -> None:
        self.game.concede(self.viewer)
        self._let_agents_play()

    def pass_priority(self) -> None:
        if self.game.choice is None or self.game.choice.kind != "priority":
            raise Illegal("this choice is not about priority, so it cannot be passed")
        self.choose(0)

    def pass_on(self) -> None:
        """Pass until a main phase of one's own, another's spell or ability, or another choice."""
        seat = self.viewer
        self.pass_priority()
        while (choice := self.game.choice) and (choice.player, choice.kind) == (seat, "priority"):
            view = self.game.view(seat).to_dict()
            if view["stack"]:
                if view["stack"][0]["controller"] != seat:
                    return
            elif view["active_player"] == seat and view["step"] in ("main1", "main2"):
                return
            self.pass_priority()

    def undo(self) -> None:
        """Go back to the last choice that a person made."""
        game = self.game.clone()
        while game._timeline.can_undo():
            game.undo()
            if game.choice is not None and game.choice.player not in self._agents:
                self.game, self.viewer = game, game.choice.player
                return
        raise Illegal("there is no choice of yours to undo")

    def save(self, path: str) -> None:
        (self.game.save_puzzle if is_position(path) else self.game.save)(path)

    def _let_agents_play(self) -> None:
        for _ in range(MOST_CHOICES):
            choice = self.game.choice
            if choice is None:
                return
            if choice.player not in self._agents:
                self.viewer = choice.player
                return
            self._let_play(choice.player)
        raise InvalidInput(f"the agents have made {MOST_CHOICES:,} choices in a row")

    def _let_play(self, seat: int) -> None:
        agent = f"agent {quoted(self.seats[seat])}"
        try:
            with redirect_stdout(sys.stderr):
                index = self._agents[seat].choose(self.game.clone())
        except (Exception, SystemExit) as error:
            raise InvalidInput(f"{agent} raised {summary(error)}") from error
        try:
            self.game.choose(index)
        except Illegal as error:
            raise Illegal(f"{agent}: {error}") from error
