"""The built-in agents, and finding an agent by name."""

from collections.abc import Callable

from apnap.agents.base import Agent
from apnap.agents.heuristic.policy import HeuristicPolicy
from apnap.agents.naming import settings_in, summary, users_module
from apnap.agents.searchers.alphabeta import AlphaBeta
from apnap.agents.searchers.base import Searcher
from apnap.agents.searchers.mcts import MCTS
from apnap.agents.searchers.worlds import pending
from apnap.api.cards import Cards
from apnap.api.game import Game
from apnap.core.errors import InvalidInput
from apnap.core.spelling import did_you_mean, quoted
from apnap.engine.state.choice import FirstPolicy, Policy, UniformPolicy


class PolicyAgent(Agent):
    """An agent that the engine can also ask directly."""

    def __init__(self, policy: Policy) -> None:
        self.policy = policy

    def choose(self, game: Game) -> int:
        state = game._timeline.state
        return self.policy.choose(state, pending(state))


_POLICIES: dict[str, Callable[[int], Policy]] = {
    "heuristic": lambda seed: HeuristicPolicy(),
    "random": UniformPolicy,
    "first": lambda seed: FirstPolicy(),
}
_SEARCHERS: dict[str, type[Searcher]] = {"mcts": MCTS, "alphabeta": AlphaBeta}
BUILT_IN = (*_POLICIES, *_SEARCHERS)


def start_agent(name: str, seat: int, seed: int, cards: Cards | None = None) -> Agent:
    """A new agent for one game. `name` is a built-in one's, with its settings, or `module:Class`.

    `cards` is the pool for any decks that the settings name.
    """
    if name in _POLICIES:
        return PolicyAgent(_POLICIES[name](seed))
    head, _, tail = name.partition(":")
    is_searcher = head in _SEARCHERS and not tail[:1].isupper()
    if not is_searcher and not (head and tail.isidentifier()):
        hint = did_you_mean(head, BUILT_IN) or f"; use {', '.join(BUILT_IN)} or module:Class"
        hint = f"; {head} has no settings" if head in _POLICIES else hint
        raise InvalidInput(f"no agent is named {quoted(name)}{hint}")
    try:
        if is_searcher:
            return _SEARCHERS[head](**settings_in(tail, _SEARCHERS[head], cards), seed=seed)
        return _users_agent(head, tail, seat, seed)
    except InvalidInput as error:
        raise InvalidInput(f"agent {quoted(name)}: {error}") from error


def _users_agent(module_name: str, class_name: str, seat: int, seed: int) -> Agent:
    module = users_module(module_name)
    found = getattr(module, class_name, None)
    if not isinstance(found, type):
        classes = [key for key, value in vars(module).items() if isinstance(value, type)]
        raise InvalidInput(f"the module has no such class{did_you_mean(class_name, classes)}")
    if getattr(found, "choose", Agent.choose) is Agent.choose:
        raise InvalidInput("the class has no method choose(self, game)")
    try:
        agent: Agent = found()
        if hasattr(agent, "start"):
            agent.start(seat, seed)
    except (Exception, SystemExit) as error:
        raise InvalidInput(f"starting it raised {summary(error)}") from error
    return agent
