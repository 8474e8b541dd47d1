"""What the environments share: their settings, their spaces, and the starting of episodes."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, SupportsIndex

from apnap.agents.base import Agent
from apnap.agents.match import derived_seed
from apnap.agents.roster import PolicyAgent, start_agent
from apnap.api.cards import Cards
from apnap.api.choices import index_of
from apnap.api.game import Game
from apnap.api.origins import number_within, one_of, whole_number
from apnap.core.errors import Illegal, InvalidInput
from apnap.core.extras import extra
from apnap.engine.state.terms import NOBODY
from apnap.learn.encoding.episodes import Episode
from apnap.learn.encoding.sheets import LARGEST
from apnap.learn.envs.decks import Decks, Matchups
from apnap.learn.observing import Observation, arrays_of, blank_arrays, encoder_for

with extra("learn"):
    import numpy as np
    from gymnasium import spaces

Opponent = str | Callable[[], Agent]

MAX_OBJECTS = 128
MAX_OPTIONS = 32
MAX_STEPS = 10_000
LEARNER = 0  # the seat, where the others have an opponent in them
MOST_STEPS = 1_000_000_000
_MOST_OPPOSING_MOVES = 100_000  # in a row
_SEEDS = 1 << 48
_EVENTS_RENDERED = 10
RENDER_MODES = ["human", "ansi"]


@dataclass(frozen=True)
class Bout:
    """An episode, and by seat the opponents that the engine cannot ask by itself."""

    episode: Episode
    opponents: dict[int, Agent]

    def let_opponents_move(self) -> None:
        episode = self.episode
        for _ in range(_MOST_OPPOSING_MOVES):
            agent, choice = self.opponents.get(episode.chooser()), episode.state.choice
            if agent is None or choice is None or episode.state.has_lost(LEARNER):
                return
            if isinstance(agent, PolicyAgent):
                episode.choose(agent.policy.choose(episode.state, choice))
                continue
            game = self.game()
            shown = game._timeline.pending()
            assert shown is not None
            try:
                episode.choose(index_of(agent.choose(game), shown))
            except BaseException:
                episode.cut_short()  # or the learner would be asked in the opponent's place
                raise
        episode.cut_short()

    def game(self) -> Game:
        return Game._of(self.episode.timeline())

    def render(self, seat: int, mode: str | None) -> str | None:
        """What a seat saw happen last, and its choice."""
        if mode is None:
            return None
        game = self.game()
        choice = game.choice
        ending = [str(choice)] if choice is not None and choice.player == seat else []
        text = "\n".join([*game.history(seat)[-_EVENTS_RENDERED:], *ending])
        if mode == "ansi":
            return text
        print(text, end="\n\n")
        return None


class Arena:
    """With no `opponent`, actions are taken for every seat."""

    def __init__(
        self,
        decks: Decks,
        opponent: Opponent | None,
        cards: Cards | None,
        max_objects: SupportsIndex,
        max_options: SupportsIndex,
        max_steps: SupportsIndex,
        game_options: dict[str, Any],
    ) -> None:
        self._matchups = Matchups(decks, cards, game_options)
        self.players = len(self._matchups.pools)
        sizes = whole_number(max_objects, "max_objects"), whole_number(max_options, "max_options")
        self.encoder = encoder_for(self.players, *sizes)
        self._most_steps = number_within(max_steps, "max_steps", 1, MOST_STEPS)
        self._opponent, self._cards = opponent, cards
        if opponent is not None:
            self._start_opponent(1, 0)

    def __getstate__(self) -> dict[str, Any]:
        """Native objects do not pickle, so the encoder goes as its limits."""
        return vars(self) | {"encoder": (self.encoder.most_objects, self.encoder.most_options)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, encoder=encoder_for(state["players"], *state["encoder"]))

    def observation_space(self) -> spaces.Dict:
        boxes: dict[str, spaces.Space[Any]] = {}
        for name, array in blank_arrays(self.encoder, self.players).items():
            low, high = -LARGEST, LARGEST
            if name == "action_mask":
                low, high = 0, 1
            elif name.endswith("_links"):
                low, high = -1, self.encoder.most_objects - 1
            boxes[name] = spaces.Box(low, high, array.shape, array.dtype.type)
        return spaces.Dict(boxes)

    def action_space(self) -> spaces.Discrete[np.int64]:
        return spaces.Discrete(self.encoder.most_options)

    def start(self, chance: np.random.Generator) -> Bout:
        """A new game, at its first action.

        One that ends before any is played again with every priority offered, so that it counts.
        """
        seed = int(chance.integers(_SEEDS))
        for stops_everywhere in (False, True):
            bout = self._bout(seed, stops_everywhere)
            if not bout.episode.is_done():
                return bout
        raise InvalidInput("with these decks, a game ends before the learner has any choice")

    def _bout(self, seed: int, stops_everywhere: bool) -> Bout:
        seats = () if self._opponent is None else range(LEARNER + 1, self.players)
        opponents = {seat: self._start_opponent(seat, derived_seed(seed, seat)) for seat in seats}
        inline = None
        # With more players, an episode must stop when the learner leaves, which the game does not.
        if self.players == 2 and isinstance(agent := opponents.get(1), PolicyAgent):
            inline = agent.policy
        deal = self._matchups.deal(seed, stops_everywhere)
        learner = LEARNER if opponents else NOBODY
        episode = Episode(deal, learner, inline, self.encoder.most_options, self._most_steps)
        bout = Bout(episode, opponents)
        bout.let_opponents_move()
        return bout

    def _start_opponent(self, seat: int, seed: int) -> Agent:
        given = self._opponent
        if isinstance(given, str):
            return start_agent(given, seat, seed, self._cards)
        agent = given() if callable(given) else None
        if not isinstance(agent, Agent):
            raise InvalidInput(
                f"{given!r:.80} is neither an agent's name nor a function that makes an Agent"
            )
        agent.start(seat, seed)
        return agent

    def observe(self, episode: Episode, seat: int) -> Observation:
        episode.encode(self.encoder, seat)
        return arrays_of(self.encoder)


def in_progress(bout: Bout | None) -> Bout:
    if bout is None:
        raise Illegal("no game has begun: call reset first")
    return bout


def legal_action(episode: Episode, action: Any) -> int:
    if episode.is_done():
        raise Illegal("the episode is over: call reset")
    try:
        number = operator.index(action)
    except TypeError:
        number = -1
    if not 0 <= number < episode.action_count():
        raise not_legal(episode, action)
    return number


def not_legal(episode: Episode, action: object, where: str = "") -> Illegal:
    last = episode.action_count() - 1
    return Illegal(f"{where}{action!r:.80} is not a legal action: the mask allows 0 to {last}")


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None:
        one_of(mode, "render_mode", tuple(RENDER_MODES))
    return mode
