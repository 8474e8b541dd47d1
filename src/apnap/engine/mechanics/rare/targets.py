"""What a spell or ability targets, or could (CR 115)."""

from dataclasses import dataclass
from typing import cast

from apnap.engine.mechanics.filters import AllOf, IsSubtype
from apnap.engine.mechanics.plays import play_of
from apnap.engine.mechanics.selectors import unique
from apnap.engine.rules.targeting import candidates, slots_of
from apnap.engine.state.abilities import Resolvable, Target
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY
from apnap.engine.state.words import Filter, Selector


@dataclass(eq=False)
class TargetsOf(Selector):
    """The targets of some spells or abilities (CR 115.9)."""

    of: Selector

    def refs(self, state: State, ctx: Context) -> list[int]:
        refs: list[int] = []
        for row in self.of.last_known(state, ctx):
            play = play_of(state, row)
            for slot in () if play is None else play.targets:
                refs += [ref for ref in slot if ref not in refs]
        return refs


@dataclass(eq=False)
class EveryTarget(Selector):
    """All that this spell or ability targets, or only what its `earlier_modes` do (CR 700.2c)."""

    earlier_modes: bool = False

    def refs(self, state: State, ctx: Context) -> list[int]:
        slots = ctx.targets[: ctx.first_slot] if self.earlier_modes else ctx.targets
        return unique([ref for slot in slots for ref in slot if ref != NOBODY])


@dataclass(eq=False)
class PossibleTargets(Selector):
    """Whatever in `zones` matches, and could be a target of this spell or ability (CR 115.2)."""

    filter: Filter
    zones: tuple[str, ...] = ("battlefield",)

    def __post_init__(self) -> None:
        self.target = Target(self.filter, self.zones)

    def refs(self, state: State, ctx: Context) -> list[int]:
        return [state.ref(each) for each in candidates(state, ctx, self.target)]


@dataclass(eq=False)
class CouldBeTargetOf(Filter):
    """One of some spells or abilities could have it as each of its targets (CR 115.2)."""

    of: Selector

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        plays = [play_of(state, row) for row in self.of.last_known(state, ctx)]
        return any(
            entity in targets_for_all(state, play, play.controller) for play in plays if play
        )


def targets_for_all(state: State, play: Context, controller: int) -> list[int]:
    """What could take the place of every one of a play's targets, for some controller."""
    view = play.copy()
    view.controller = controller
    found: list[int] | None = None
    ability = cast(Resolvable, play.ability)
    for (first, target), refs in zip(slots_of(ability, play.modes), play.targets, strict=True):
        view.first_slot = first
        if refs:
            legal = [
                each for each in candidates(state, view, target) if state.ref(each) not in refs
            ]
            found = legal if found is None else [each for each in found if each in legal]
    return found or []


@dataclass(eq=False)
class TargetsOnly(Filter):
    """It is a spell or ability whose every target must have this `subtype` (CR 115.1)."""

    subtype: str

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        play = state.proposal_of(entity)
        if play is None or not isinstance(play.ability, Resolvable):
            return False
        modal = play.ability.modal
        modes = () if modal is None else modal.modes
        targets = [*play.ability.targets, *(each for mode in modes for each in mode.targets)]
        return bool(targets) and all(self._is_implied(each.filter) for each in targets)

    def _is_implied(self, wanted: Filter) -> bool:
        if isinstance(wanted, AllOf):
            return any(map(self._is_implied, wanted.filters))
        return isinstance(wanted, IsSubtype) and wanted.subtype == self.subtype
