"""An OpenSpiel game for two players, registered as `python_apnap`.

Its first moves are chance's, and spell a seed. That fixes the decks and every shuffle, so a state
is a function of its history.
"""

import json
import os
from collections.abc import Callable
from typing import Any
from urllib.parse import quote, unquote

from apnap.api.deck import Deck
from apnap.api.game import Game
from apnap.api.origins import number_within
from apnap.core.errors import Illegal, InvalidInput
from apnap.core.extras import extra
from apnap.core.spelling import did_you_mean, quoted
from apnap.engine.rules.timeline import begin
from apnap.engine.state.settings import DEFAULT_TURN_LIMIT
from apnap.learn.encoding.options import page_end, page_start
from apnap.learn.envs.arena import MAX_OBJECTS, MAX_OPTIONS, MAX_STEPS, MOST_STEPS
from apnap.learn.envs.decks import GAME_OPTIONS, Decks, Matchups, entries_of
from apnap.learn.observing import arrays_of, blank_arrays, encoder_for

with extra("learn"):
    import numpy as np
    import pyspiel

_SEED_DIGITS = 5
_SEED_BASE = 256
_POOL_JOINER = "|"
# A game is stored as its parameters, which are text, numbers or flags. No decks means any starter.
_DEFAULTS: dict[str, Any] = {
    "deck0": "",
    "deck1": "",
    "max_objects": MAX_OBJECTS,
    "max_options": MAX_OPTIONS,
    "max_steps": MAX_STEPS,
    "variant": "",
    "stops": "auto",
    "mana": "auto",
    "first_player": -1,
    "mulligans": True,
    "turn_limit": DEFAULT_TURN_LIMIT,
}
_UNSET = {"variant": "", "first_player": -1}
_GAME_TYPE = pyspiel.GameType(
    short_name="python_apnap",
    long_name="Magic: The Gathering (apnap)",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


def spiel_game(decks: Decks = None, **options: Any) -> Any:
    """A `pyspiel.Game`. It takes the other environments' options, and decks by name or path."""
    for name, value in options.items():
        if name not in _DEFAULTS or name.startswith("deck"):
            hint = did_you_mean(name, _DEFAULTS)
            raise InvalidInput(f"the OpenSpiel game has no option {quoted(name)}{hint}")
        if type(value) is not type(_DEFAULTS[name]) and not (value is None and name in _UNSET):
            raise InvalidInput(f"{name} must be of type {type(_DEFAULTS[name]).__name__}")
    parameters = {name: value for name, value in options.items() if value is not None}
    entries = entries_of(decks)
    if len(entries) != 2:
        raise InvalidInput(f"the OpenSpiel game takes two decks, not {len(entries)}")
    for seat, entry in enumerate(entries):
        paths = [deck for deck in entry if not isinstance(deck, Deck)]
        if not entry or not all(isinstance(deck, (str, os.PathLike)) for deck in entry):
            raise InvalidInput("OpenSpiel stores a game as text: give each deck's name or path")
        parameters[f"deck{seat}"] = _POOL_JOINER.join(quote(os.fspath(path)) for path in paths)
    return _SpielGame(parameters)


class _SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        given = _DEFAULTS | (params or {})
        most_steps = number_within(given["max_steps"], "max_steps", 1, MOST_STEPS)
        encoder = encoder_for(2, given["max_objects"], given["max_options"])
        info = pyspiel.GameInfo(
            num_distinct_actions=encoder.most_options,
            max_chance_outcomes=_SEED_BASE,
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=most_steps,
        )
        super().__init__(_GAME_TYPE, info, given)
        pools = [
            [unquote(path) for path in text.split(_POOL_JOINER)] if text else entries_of(None)[0]
            for text in (given["deck0"], given["deck1"])
        ]
        options = {name: given[name] for name in GAME_OPTIONS if given[name] != _UNSET.get(name)}
        self.matchups = Matchups(pools, None, options)
        self.encoder = encoder

    def __reduce__(self) -> tuple[Any, ...]:
        return _SpielGame, (self.get_parameters(),)

    def new_initial_state(self) -> "_SpielState":
        return _SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return _SEED_DIGITS

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        if params:
            raise InvalidInput(f"observers take no parameters, and were given {params!r:.80}")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise InvalidInput("an observer sees what is public and one player's secrets")
        return _Observer(self, kind.perfect_recall)


class _SpielState(pyspiel.State):  # type: ignore[misc]
    """`game` is the true game once it has been dealt."""

    def __init__(self, spiel: _SpielGame) -> None:
        super().__init__(spiel)
        self.game: Game | None = None
        self.page = 0
        self.taken: tuple[tuple[int, int], ...] = ()  # each action, after its seat
        self._digits = b""
        self._rows = spiel.num_distinct_actions()
        self._most_steps = spiel.max_game_length()

    @property
    def reason(self) -> str | None:
        """Why the game is over, if it is. OpenSpiel has no truncation, so a limit is a draw."""
        if self.game is not None and self.game.outcome is not None:
            return self.game.outcome.reason
        return "step_limit" if len(self.taken) >= self._most_steps else None

    def is_terminal(self) -> bool:
        return self.reason is not None

    def current_player(self) -> int:
        if self.game is None:
            return int(pyspiel.PlayerId.CHANCE)
        choice = self.game.choice
        return choice.player if choice and not self.reason else int(pyspiel.PlayerId.TERMINAL)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(digit, 1 / _SEED_BASE) for digit in range(_SEED_BASE)]

    def _legal_actions(self, player: int) -> list[int]:
        if self.game is None:
            return list(range(_SEED_BASE))
        left = 0 if self.reason else self._option_count() - page_start(self.page, self._rows)
        return list(range(min(left, self._rows)))

    def _option_count(self) -> int:
        question = self.game._timeline.pending() if self.game else None
        return len(question.values) if question else 0

    def _option_of(self, action: int) -> int | None:
        """None for the action that turns the page."""
        index = page_start(self.page, self._rows) + action
        return None if index == page_end(self._option_count(), self.page, self._rows) else index

    def _apply_action(self, action: int) -> None:
        player = self.current_player()
        if action not in self._legal_actions(player):
            raise Illegal(f"{action} is not among the legal actions")
        if self.game is None:
            self._digits += bytes([action])
            if len(self._digits) == _SEED_DIGITS:
                deal = self.get_game().matchups.deal(int.from_bytes(self._digits, "big"))
                self.game = Game._of(begin(deal))
            return
        index = self._option_of(action)
        self.taken = (*self.taken, (player, action))
        self.page = self.page + 1 if index is None else 0
        if index is not None:
            self.game.choose(index)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"Seed digit {action}"
        choice = self.game.choice if self.game else None
        if not choice or choice.player != player or action not in self._legal_actions(player):
            return f"Action {action}"
        index = self._option_of(action)
        return "More options" if index is None else str(choice.options[index])

    def returns(self) -> list[float]:
        winner = self.game.outcome.winner if self.game and self.game.outcome else None
        return [0.0 if winner is None else 1.0 if seat == winner else -1.0 for seat in (0, 1)]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "_SpielState":
        """A state that `player` cannot tell from this one. Its `history` is still this one's."""
        twin: _SpielState = self.clone()
        if self.game is not None:
            twin.game = self.game.determinize(player, int(sampler() * (1 << 48)))
            twin.page = self.page_for(player)
        return twin

    def page_for(self, player: int) -> int:
        choice = self.game.choice if self.game else None
        return self.page if choice and choice.player == player else 0

    def __str__(self) -> str:
        position = self.game.digest() if self.game else "not dealt"
        return f"seed {self._digits.hex()}, step {len(self.taken)}, page {self.page}: {position}"


class _Observer:
    """With `recalls`, its text has all that the player has seen and done, and it has no tensor."""

    def __init__(self, spiel: _SpielGame, recalls: bool) -> None:
        self._encoder = spiel.encoder
        self._recalls = recalls
        self._blanks = {} if recalls else blank_arrays(spiel.encoder, 2)
        sizes = [blank.size for blank in self._blanks.values()]
        self.tensor = None if recalls else np.zeros(sum(sizes), np.float32)
        parts = [] if self.tensor is None else np.split(self.tensor, np.cumsum(sizes)[:-1])
        self.dict = {
            name: part.reshape(blank.shape)
            for (name, blank), part in zip(self._blanks.items(), parts, strict=True)
        }

    def set_from(self, state: _SpielState, player: int) -> None:
        arrays = self._blanks
        if state.game is not None and not self._recalls:
            self._encoder.encode(state.game._timeline.state, player, state.page_for(player))
            arrays = arrays_of(self._encoder)
        for name, part in self.dict.items():
            part[...] = arrays[name]

    def string_from(self, state: _SpielState, player: int) -> str:
        known: dict[str, Any] = {"seat": player, "page": state.page_for(player)}
        if state.game is not None:
            known |= state.game.view(player).to_dict()
            if self._recalls:
                known["history"] = state.game.history(player)
                known["actions"] = [action for seat, action in state.taken if seat == player]
        return json.dumps(known, sort_keys=True)


pyspiel.register_game(_GAME_TYPE, _SpielGame)
