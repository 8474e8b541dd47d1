"""A Gymnasium vector environment, whose games are stepped and encoded in compiled code."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

from apnap.api.cards import Cards
from apnap.api.game import Game
from apnap.api.origins import number_within
from apnap.core.errors import Illegal, InvalidInput
from apnap.core.extras import extra
from apnap.engine.state.terms import NOBODY
from apnap.learn.encoding.episodes import Batch
from apnap.learn.envs.arena import (
    MAX_OBJECTS,
    MAX_OPTIONS,
    MAX_STEPS,
    Arena,
    Bout,
    Opponent,
    in_progress,
    not_legal,
)
from apnap.learn.envs.decks import Decks
from apnap.learn.observing import Observation, blank_arrays

with extra("learn"):
    import numpy as np
    from gymnasium import vector
    from gymnasium.utils import seeding
    from numpy.typing import NDArray

_Array = NDArray[Any]
_MOST_ENVS = 65_536
_MOST_BYTES = 1 << 32


class VectorEnv(vector.VectorEnv[Observation, Any, _Array]):
    """`num_envs` games as `GymEnv` plays them. A game that ends is replaced in the same step.

    Every step returns the same arrays of observations, written over: copy what you keep, and do
    not write to them. With `opponent=None` the actions play both seats: `info["seat"]` says whose
    each observation is, and a reward is for the seat that acted.
    """

    def __init__(
        self,
        num_envs: SupportsIndex,
        decks: Decks = None,
        opponent: Opponent | None = "random",
        *,
        cards: Cards | None = None,
        max_objects: SupportsIndex = MAX_OBJECTS,
        max_options: SupportsIndex = MAX_OPTIONS,
        max_steps: SupportsIndex = MAX_STEPS,
        **game_options: Any,
    ) -> None:
        count = self.num_envs = number_within(num_envs, "num_envs", 1, _MOST_ENVS)
        arena = Arena(decks, opponent, cards, max_objects, max_options, max_steps, game_options)
        if opponent is None and arena.players != 2:
            raise InvalidInput("with no opponent, VectorEnv takes two decks: AECEnv takes more")
        size = count * sum(a.nbytes for a in blank_arrays(arena.encoder, arena.players).values())
        if size > _MOST_BYTES:
            raise InvalidInput(f"observations would take {size:,} bytes, over {_MOST_BYTES:,}")
        self.metadata = {"autoreset_mode": vector.AutoresetMode.SAME_STEP, "render_modes": []}
        self.single_observation_space = arena.observation_space()
        self.single_action_space = arena.action_space()
        self.observation_space = vector.utils.batch_space(self.single_observation_space, count)
        self.action_space = vector.utils.batch_space(self.single_action_space, count)
        self._arena = arena
        self._plays_both = opponent is None
        self._arrays = blank_arrays(arena.encoder, arena.players, count)
        buffers = [array.reshape(-1).view(np.uint8).data for array in self._arrays.values()]
        self._batch = Batch(arena.encoder, buffers, count)
        self._chances: list[np.random.Generator] = []
        self._bouts: list[Bout] = []

    def game(self, index: SupportsIndex) -> Game:
        """A copy of one of the true games, with every hidden card."""
        slot = number_within(index, "index", 0, self.num_envs - 1)
        return in_progress(self._bouts[slot] if self._bouts else None).game()

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """A `seed` gives its environments that seed and the ones after it."""
        if options:
            raise InvalidInput(f"reset takes no options, and was given {', '.join(options)}")
        seeds: Sequence[int | None] = [None] * self.num_envs
        if isinstance(seed, Sequence):
            seeds = seed
        elif seed is not None:
            super().reset(seed=seed)
            seeds = range(seed, seed + self.num_envs)
        if len(seeds) != self.num_envs:
            raise InvalidInput(f"{self.num_envs} environments take as many seeds, not {len(seeds)}")
        if seed is not None or not self._chances:
            self._chances = [seeding.np_random(each)[0] for each in seeds]
        self._bouts = [self._arena.start(chance) for chance in self._chances]
        self._batch.episodes = [bout.episode for bout in self._bouts]
        for slot in range(self.num_envs):
            self._batch.write(slot)
        return dict(self._arrays), self._with_seats({})

    def step(self, actions: Any) -> tuple[Observation, _Array, _Array, _Array, dict[str, Any]]:
        """If any action is illegal, no game moves."""
        numbers = self._legal(actions)
        rewards = np.zeros(self.num_envs)
        terminated, truncated = np.zeros((2, self.num_envs), np.bool_)
        info: dict[str, Any] = {}
        try:
            for slot in self._batch.step(numbers):
                self._bouts[slot].let_opponents_move()
                episode = self._bouts[slot].episode
                if episode.is_done():
                    seat = episode.actor
                    rewards[slot] = episode.reward(seat)
                    (terminated if episode.is_decided_for(seat) else truncated)[slot] = True
                    self._replace(slot, info)
                self._batch.write(slot)
        except BaseException:
            self._bouts = []  # Some games have moved and others have not.
            raise
        return dict(self._arrays), rewards, terminated, truncated, self._with_seats(info)

    def _legal(self, actions: Any) -> list[int]:
        in_progress(self._bouts[0] if self._bouts else None)
        try:
            array = np.asarray(actions)
        except ValueError:
            array = np.empty(0)
        if array.shape != (self.num_envs,) or array.dtype.kind not in "iu":
            raise Illegal(f"actions must be {self.num_envs} whole numbers, not {actions!r:.80}")
        numbers: list[int] = array.tolist()
        if (slot := self._batch.first_illegal(numbers)) != NOBODY:
            raise not_legal(self._bouts[slot].episode, numbers[slot], f"environment {slot}: ")
        return numbers

    def _replace(self, slot: int, info: dict[str, Any]) -> None:
        episode = self._bouts[slot].episode
        last = {
            "final_obs": self._arena.observe(episode, episode.actor),
            "final_info": {"reason": episode.reason(episode.actor)},
        }
        self._add_info(info, last, slot)
        self._bouts[slot] = self._arena.start(self._chances[slot])
        self._batch.episodes[slot] = self._bouts[slot].episode

    def _with_seats(self, info: dict[str, Any]) -> dict[str, Any]:
        if self._plays_both:
            info["seat"] = np.array(self._batch.choosers())
            info["_seat"] = np.ones(self.num_envs, np.bool_)
        return info
