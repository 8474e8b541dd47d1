"""Effects that add phases to a turn."""

from dataclasses import dataclass
from typing import Final

from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.terms import BEGIN_COMBAT, END_COMBAT, MAIN1, MAIN2, index_of
from apnap.engine.state.words import Effect

_PHASES: Final = ("main", "combat")


@dataclass(eq=False)
class AddCombatPhase(Effect):
    """If this is a `main` or `combat` phase, as `after` says, a combat phase follows (CR 500.8).

    With `then_main`, a main phase follows that one.
    """

    after: str
    then_main: bool = False

    def __post_init__(self) -> None:
        index_of(self.after, _PHASES, "phase")

    def resolve(self, state: State, ctx: Context) -> None:
        step = state.step()
        last_step = END_COMBAT if BEGIN_COMBAT <= step <= END_COMBAT else step
        if last_step in ((MAIN1, MAIN2) if self.after == "main" else (END_COMBAT,)):
            added = (BEGIN_COMBAT, MAIN2) if self.then_main else (BEGIN_COMBAT,)
            state.set_extra_steps(added + (state.extra_steps() or (last_step + 1,)))
