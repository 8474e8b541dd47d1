"""A Gymnasium environment: one seat against an opponent."""

from typing import Any, SupportsIndex

from apnap.api.cards import Cards
from apnap.api.game import Game
from apnap.core.errors import InvalidInput
from apnap.core.extras import extra
from apnap.learn.envs.arena import (
    LEARNER,
    MAX_OBJECTS,
    MAX_OPTIONS,
    MAX_STEPS,
    RENDER_MODES,
    Arena,
    Bout,
    Opponent,
    checked_render_mode,
    in_progress,
    legal_action,
)
from apnap.learn.envs.decks import Decks
from apnap.learn.observing import Observation

with extra("learn"):
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray


class GymEnv(gymnasium.Env[Observation, Any]):
    """The learner plays the first of the `decks`, and `opponent` each of the others."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012 (Gymnasium's own form)

    def __init__(
        self,
        decks: Decks = None,
        opponent: Opponent = "random",
        *,
        cards: Cards | None = None,
        max_objects: SupportsIndex = MAX_OBJECTS,
        max_options: SupportsIndex = MAX_OPTIONS,
        max_steps: SupportsIndex = MAX_STEPS,
        render_mode: str | None = None,
        **game_options: Any,
    ) -> None:
        if opponent is None:
            raise InvalidInput("GymEnv needs an opponent: AECEnv and VectorEnv can play every seat")
        self._arena = Arena(
            decks, opponent, cards, max_objects, max_options, max_steps, game_options
        )
        self._bout: Bout | None = None
        self.render_mode = checked_render_mode(render_mode)
        self.observation_space: gymnasium.Space[Any] = self._arena.observation_space()
        self.action_space = self._arena.action_space()

    @property
    def game(self) -> Game:
        """A copy of the true game, with every hidden card."""
        return in_progress(self._bout).game()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._bout = self._arena.start(self.np_random)
        return self._shown(self._bout), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        bout = in_progress(self._bout)
        episode = bout.episode
        episode.act(legal_action(episode, action))
        bout.let_opponents_move()
        observation = self._shown(bout)
        if not episode.is_done():
            return observation, 0.0, False, False, {}
        is_decided = episode.is_decided_for(LEARNER)
        info = {"reason": episode.reason(LEARNER)}
        return observation, float(episode.reward(LEARNER)), is_decided, not is_decided, info

    def _shown(self, bout: Bout) -> Observation:
        if self.render_mode == "human":
            self.render()
        return self._arena.observe(bout.episode, LEARNER)

    def action_masks(self) -> NDArray[np.bool_]:
        """The observation's `action_mask`, under the name that sb3-contrib looks for."""
        episode = in_progress(self._bout).episode
        count = episode.action_count() if episode.chooser() == LEARNER else 0
        return np.arange(self._arena.encoder.most_options) < count

    def render(self) -> Any:
        return in_progress(self._bout).render(LEARNER, self.render_mode)
