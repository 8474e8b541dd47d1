"""Effects that outlive the spell or ability that made them (CR 611.2, 603.7, 615.7)."""

from typing import Final

from mypy_extensions import i64

from apnap.engine.state.abilities import (
    END_OF_YOUR_NEXT_TURN,
    END_OF_YOUR_NEXT_UNTAP,
    YOUR_NEXT_END_STEP,
    YOUR_NEXT_TURN,
    YOUR_NEXT_UPKEEP,
    Ability,
    Duration,
)
from apnap.engine.state.context import BESTOW, NO_NOTES, Context
from apnap.engine.state.flags import PHASED_OUT, REFRESH, RELAYER
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.statics import Continuous
from apnap.engine.state.terms import NOBODY, with_last
from apnap.engine.state.words import Change
from apnap.engine.state.zones import MOST_PILED_UP, TooManyObjects

_IN_YOUR_TURN: Final = (
    YOUR_NEXT_TURN,
    END_OF_YOUR_NEXT_UNTAP,
    YOUR_NEXT_UPKEEP,
    YOUR_NEXT_END_STEP,
    END_OF_YOUR_NEXT_TURN,
)


def begin(state: State, ctx: Context, ability: Ability, duration: Duration, uses: i64 = 0) -> None:
    """Put an ability in force on behalf of `ctx`. The caller refreshes the layers."""
    affected: list[int] = []
    if isinstance(ability, Continuous):
        affected = ability.affected.present(state, ctx)
    begin_for(state, ctx, ability, duration, uses, affected)


def begin_for(
    state: State, ctx: Context, ability: Ability, duration: Duration, uses: i64, affected: list[int]
) -> Active | None:
    if duration.as_long_as is not None and not duration.as_long_as.holds(state, ctx):
        return None  # CR 611.2b
    if isinstance(ability, Continuous) and not affected:
        return None
    if len(state.lasting()) >= MOST_PILED_UP:
        raise TooManyObjects
    active = Active(ability, ctx.copy(), state.new_timestamp())
    source_notes = state.notes(state.recall(ctx.source))
    if source_notes is not NO_NOTES:
        active.ctx.notes = ctx.notes.with_choices_of(source_notes)
    active.is_lasting = True
    active.duration = duration
    active.turn = state.turn()
    active.uses = uses
    if isinstance(ability, Continuous):  # CR 611.2c
        if len(affected) == 1:
            active.affected = (state.ref(affected[0]),)
        else:
            active.affected = tuple([state.ref(entity) for entity in affected])
        active.changes = _locked_in(state, ctx, ability.changes)
    state.set_lasting(with_last(state.lasting(), active), isinstance(ability, Continuous))
    return active


def _locked_in(state: State, ctx: Context, changes: tuple[Change, ...]) -> tuple[Change, ...]:
    for index in range(len(changes)):
        locked = changes[index].locked_in(state, ctx)
        if locked is not changes[index]:
            changes = (*changes[:index], locked, *changes[index + 1 :])
    return changes


def current(state: State, active: Active) -> Active | None:
    """A lasting effect as it is now, since the roster's copy may have been partly used."""
    for other in state.lasting():
        if other.timestamp == active.timestamp:
            return other
    return None


def use_up(state: State, active: Active, amount: i64) -> None:
    """Count down an effect that has a number of uses, and end it at none."""
    kept = []
    for other in state.lasting():
        if other.timestamp != active.timestamp:
            kept.append(other)
        elif other.uses > amount:
            kept.append(other.with_uses(other.uses - amount))
    state.set_lasting(tuple(kept), isinstance(active.ability, Continuous))


def reach(state: State, ending: i64, player: i64) -> None:
    """End the effects that last until this moment of `player`'s turn."""
    if state.roster().endings >> ending & 1 or state.has_chore(REFRESH):
        _keep(state, [each for each in state.lasting() if not _ends(state, each, ending, player)])


def pass_over(state: State, player: i64) -> None:
    """A turn of `player`'s would have begun, had they not left the game (CR 800.4m)."""
    kept = [
        each
        for each in state.lasting()
        if each.ctx.controller != player or each.duration.ending not in _IN_YOUR_TURN
    ]
    _keep(state, kept)


def _ends(state: State, active: Active, ending: i64, player: i64) -> bool:
    if active.duration.ending != ending:
        return False
    is_yours = active.ctx.controller == player
    if ending == END_OF_YOUR_NEXT_TURN:
        return is_yours and active.turn < state.turn()
    return is_yours or ending not in _IN_YOUR_TURN


def drop_lapsed(state: State) -> bool:
    """End the effects whose condition has failed or whose objects are gone. Says if any did."""
    for active in state.lasting():
        if _has_lapsed(state, active):
            return _keep(state, [each for each in state.lasting() if not _has_lapsed(state, each)])
    return False


def _has_lapsed(state: State, active: Active) -> bool:
    condition = active.duration.as_long_as
    if condition is not None and not condition.holds(state, active.ctx):
        return True
    return is_void(state, active)


def is_void(state: State, active: Active) -> bool:
    """All that it applied to is gone. It may be kept until the layers are next worked out."""
    for ref in active.affected:
        if state.find(ref) != NOBODY or is_phased_out(state, ref):
            return False
    return len(active.affected) > 0


def is_phased_out(state: State, ref: i64) -> bool:
    """CR 702.26f."""
    card = state.entity_of(ref)
    return state.has_flag(card, PHASED_OUT) and state.ref(card) == ref


def _keep(state: State, kept: list[Active]) -> bool:
    if len(kept) == len(state.lasting()):
        return False
    state.set_lasting(tuple(kept))
    return True


def follow_onto_battlefield(state: State, spell: i64, permanent: i64) -> None:
    """Effects that change a permanent spell go on to change the permanent (CR 400.7a-b)."""
    effects = list(state.lasting())
    for index in range(len(effects)):
        if spell in effects[index].affected:
            moved = effects[index].with_uses(effects[index].uses)
            moved.affected = tuple(
                [permanent if ref == spell else i64(ref) for ref in moved.affected]
            )
            effects[index] = moved
            state.set_lasting(tuple(effects))


def cease_bestowing(state: State, card: i64) -> bool:
    """CR 702.103e-f. Says whether it was bestowed. The caller refreshes the layers."""
    play = state.play(card)
    if play is None or not play.notes.number(BESTOW):
        return False
    plain = play.copy()
    plain.notes = play.notes.with_number(BESTOW, 0)
    state.set_play(card, plain)
    state.add_chore(RELAYER)
    return True
