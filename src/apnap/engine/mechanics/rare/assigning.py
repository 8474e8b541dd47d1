"""Other ways for an attacker to assign its combat damage (CR 510.1)."""

from dataclasses import dataclass

from apnap.engine.rules.asking import ask_entity, ask_number, ask_yes_no
from apnap.engine.rules.blocking import blockers_of
from apnap.engine.rules.combat_damage import assign_damage, assign_to_blockers, foe_in_combat
from apnap.engine.rules.counters import LOYALTY
from apnap.engine.state.assigning import AssignmentRule
from apnap.engine.state.context import Context
from apnap.engine.state.event import Event
from apnap.engine.state.flags import BLOCKED
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, CREATURE, NOBODY, PLANESWALKER, index_of
from apnap.engine.state.words import Filter

_WAYS = ("as_unblocked", "to_a_creature", "freely", "over_planeswalkers", "by_you")


@dataclass(eq=False)
class Assigns(AssignmentRule):
    """Matching `attackers` assign their combat damage in another `way` (CR 510.1, 702.19c).

    They do so `as_unblocked`; if unblocked they may do so `to_a_creature` of the defending
    player's; they may divide it `freely` among that player and their creatures; they trample
    `over_planeswalkers`; or it is divided among their blockers `by_you`.
    """

    way: str
    attackers: Filter

    def __post_init__(self) -> None:
        super().__post_init__()
        index_of(self.way, _WAYS, "way to assign combat damage")

    def applies(self, state: State, ctx: Context, subject: int, other: int) -> bool:
        return state.is_attacking(subject) and self.attackers.matches(state, ctx, subject)

    def assign(
        self, state: State, ctx: Context, card: int, amount: int, events: list[Event]
    ) -> bool:
        own, foe = (
            Context(state.ref(card), state.controller(card), None),
            foe_in_combat(state, card),
        )
        if self.way == "to_a_creature":
            able = [] if state.has_flag(card, BLOCKED) else _defending_creatures(state, card)
            foe = ask_entity(state, own, own.controller, "assign_to", able, True)
            if foe == NOBODY:
                return False
        elif self.way == "freely":
            return _divide_freely(state, own, card, amount, events)
        elif self.way == "over_planeswalkers":
            return _trample_over(state, own, card, amount, events)
        elif self.way == "by_you" and state.has_flag(card, BLOCKED):
            blockers = blockers_of(state, card)
            amount = assign_to_blockers(state, card, amount, blockers, foe, events, ctx.controller)
        if foe != NOBODY:
            assign_damage(state, card, foe, amount, events)
        return True


def _defending_creatures(state: State, attacker: int) -> list[int]:
    permanents = state.cards(state.defender(attacker), BATTLEFIELD)
    return [card for card in permanents if state.has_type(card, CREATURE)]


def _divide_freely(state: State, ctx: Context, card: int, amount: int, events: list[Event]) -> bool:
    if not ask_yes_no(state, ctx, ctx.controller, "may"):
        return False
    for creature in _defending_creatures(state, card):
        share = ask_number(state, ctx, ctx.controller, "assign_damage", 0, amount, creature)
        assign_damage(state, card, creature, share, events)
        amount -= share
    assign_damage(state, card, state.defender(card), amount, events)
    return True


def _trample_over(state: State, ctx: Context, card: int, amount: int, events: list[Event]) -> bool:
    """CR 702.19c, 702.19e."""
    foe, player = foe_in_combat(state, card), state.defender(card)
    if foe != NOBODY and not state.has_type(foe, PLANESWALKER):
        return False
    if state.has_flag(card, BLOCKED):
        amount = assign_to_blockers(state, card, amount, blockers_of(state, card), player, events)
    if foe != NOBODY:
        dealt = sum(event.amount for event in events if event.other == state.ref(foe))
        least = min(max(state.counters(foe, LOYALTY) - dealt, 0), amount)
        share = ask_number(state, ctx, ctx.controller, "assign_damage", least, amount, foe)
        assign_damage(state, card, foe, share, events)
        amount -= share
    assign_damage(state, card, player, amount, events)
    return True
