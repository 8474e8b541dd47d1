"""The built-in agents, and finding an agent by name."""

import importlib
import sys
from collections.abc import Callable
from pathlib import Path

from apnap.agents.base import Agent
from apnap.agents.inline import FirstPolicy
from apnap.api.game import Game
from apnap.core.errors import Illegal, InvalidInput
from apnap.core.spelling import did_you_mean, quoted
from apnap.engine.state.choice import Policy, UniformPolicy


class PolicyAgent(Agent):
    """An agent that the engine can also ask directly."""

    def __init__(self, policy: Policy) -> None:
        self.policy = policy

    def choose(self, game: Game) -> int:
        state = game._timeline.state
        if state.choice is None:
            raise Illegal("the game is over")
        return self.policy.choose(state, state.choice)


def _heuristic(seed: int) -> Policy:
    from apnap.agents.heuristic.policy import HeuristicPolicy

    policy: Policy = HeuristicPolicy()
    return policy


_POLICIES: dict[str, Callable[[int], Policy]] = {
    "heuristic": _heuristic,
    "random": UniformPolicy,
    "first": lambda seed: FirstPolicy(),
}


def start_agent(name: str, seat: int, seed: int) -> Agent:
    """A new agent for one game. `name` is a built-in one's, or `module:Class`."""
    if name in _POLICIES:
        return PolicyAgent(_POLICIES[name](seed))
    agent_class = _users_class(name)
    try:
        agent = agent_class()
        if hasattr(agent, "start"):
            agent.start(seat, seed)
    except (Exception, SystemExit) as error:
        raise InvalidInput(f"agent {quoted(name)}: starting it raised {summary(error)}") from error
    return agent


def _users_class(name: str) -> type[Agent]:
    module_name, _, class_name = name.partition(":")
    if not module_name or not class_name:
        hint = did_you_mean(name, _POLICIES) or f"; use {', '.join(_POLICIES)} or module:Class"
        raise InvalidInput(f"no agent is named {quoted(name)}{hint}")
    # An installed command does not look in the working folder, where a user's module usually is.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        hint = "; name the module without .py" if module_name.endswith(".py") else ""
        raise InvalidInput(
            f"agent {quoted(name)}: importing it raised {summary(error)}{hint}"
        ) from error
    found = getattr(module, class_name, None)
    if not isinstance(found, type):
        classes = [key for key, value in vars(module).items() if isinstance(value, type)]
        hint = did_you_mean(class_name, classes)
        raise InvalidInput(f"agent {quoted(name)}: the module has no such class{hint}")
    if getattr(found, "choose", Agent.choose) is Agent.choose:
        raise InvalidInput(f"agent {quoted(name)}: the class has no method choose(self, game)")
    return found


def summary(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")[:500]
