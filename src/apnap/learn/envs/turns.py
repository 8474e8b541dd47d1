"""A PettingZoo environment, in which the agents take their choices in turn."""

from typing import Any, SupportsIndex

from apnap.api.cards import Cards
from apnap.api.game import Game
from apnap.core.errors import Illegal, InvalidInput
from apnap.core.extras import extra
from apnap.learn.encoding.columns import OBSERVATION_VERSION
from apnap.learn.envs.arena import (
    MAX_OBJECTS,
    MAX_OPTIONS,
    MAX_STEPS,
    RENDER_MODES,
    Arena,
    Bout,
    checked_render_mode,
    in_progress,
    legal_action,
)
from apnap.learn.envs.decks import Decks

with extra("learn"):
    import pettingzoo
    from gymnasium import spaces
    from gymnasium.utils import seeding


class AECEnv(pettingzoo.AECEnv):  # type: ignore[misc]
    """An agent `player_N` for each of the `decks`.

    As in PettingZoo's own games, an observation has `action_mask`, and the rest in `observation`.
    """

    metadata = {  # noqa: RUF012 (PettingZoo's own form)
        "name": f"apnap_v{OBSERVATION_VERSION}",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        decks: Decks = None,
        *,
        cards: Cards | None = None,
        max_objects: SupportsIndex = MAX_OBJECTS,
        max_options: SupportsIndex = MAX_OPTIONS,
        max_steps: SupportsIndex = MAX_STEPS,
        render_mode: str | None = None,
        **game_options: Any,
    ) -> None:
        super().__init__()
        self._arena = Arena(decks, None, cards, max_objects, max_options, max_steps, game_options)
        self._bout: Bout | None = None
        self._chance = seeding.np_random()[0]
        self.render_mode = checked_render_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(self._arena.players)]
        self.agents: list[str] = []
        self.action_spaces = {agent: self._arena.action_space() for agent in self.possible_agents}
        self.observation_spaces = {agent: self._nested_space() for agent in self.possible_agents}

    def _nested_space(self) -> spaces.Dict:
        boxes = dict(self._arena.observation_space().spaces)
        mask = boxes.pop("action_mask")
        return spaces.Dict({"observation": spaces.Dict(boxes), "action_mask": mask})

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def game(self) -> Game:
        """A copy of the true game, with every hidden card."""
        return in_progress(self._bout).game()

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._chance = seeding.np_random(seed)[0]
        self._bout = self._arena.start(self._chance)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self.agent_selection = self.possible_agents[self._bout.episode.chooser()]

    def observe(self, agent: str) -> dict[str, Any]:
        if agent not in self.possible_agents:
            raise InvalidInput(f"the agents are {', '.join(self.possible_agents)}: {agent!r:.80}")
        episode = in_progress(self._bout).episode
        arrays = self._arena.observe(episode, self.possible_agents.index(agent))
        return {"action_mask": arrays.pop("action_mask"), "observation": arrays}

    def step(self, action: Any) -> None:
        episode = in_progress(self._bout).episode
        actor = self.agent_selection
        if actor in self.agents and (self.terminations[actor] or self.truncations[actor]):
            if action is not None:
                raise Illegal(f"the game is over for {actor}, whose only action is None")
            self._was_dead_step(action)
            return
        episode.act(legal_action(episode, action))
        self._cumulative_rewards[actor] = 0.0
        for agent in self.agents:
            seat = self.possible_agents.index(agent)
            self.rewards[agent] = float(episode.reward(seat))
            self.terminations[agent] = episode.is_decided_for(seat)
            self.truncations[agent] = episode.is_done() and not self.terminations[agent]
            if self.terminations[agent] or self.truncations[agent]:
                self.infos[agent] = {"reason": episode.reason(seat)}
        self._accumulate_rewards()
        if not episode.is_done():
            self.agent_selection = self.possible_agents[episode.chooser()]
        self._deads_step_first()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The game as the selected agent has seen it."""
        bout = in_progress(self._bout)
        return bout.render(self.possible_agents.index(self.agent_selection), self.render_mode)

    def close(self) -> None:
        self._bout = None
