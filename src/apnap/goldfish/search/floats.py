"""Which mana abilities are worth using at priority, with nothing yet to spend the mana on."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from apnap.engine.state.choice import (
    ACTIVATE_ABILITY,
    ACTIVATE_MANA,
    CAST_SPELL,
    PASS,
    PLAY,
    card_of,
    face_in,
    index_in,
    verb_of,
)
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, COMMAND, EXILE, GRAVEYARD, HAND, NOBODY, STACK
from apnap.goldfish.search.chronicle import PLAYER

# Sources are named by a bit set of their types, with these besides.
EVERY_SOURCE: Final = -1
ITSELF: Final = 1 << 20  # the source of the spell or ability
HURTING: Final = 1 << 21  # those that cost their controller life
FRAGILE: Final = 1 << 22  # those that need some other permanents
_MOST_KEPT: Final = 1 << 14


@final
class Floats:
    """`read` gives the sources that a subject has a bearing on:

    - an ability's resolving, a cost, a Kit's costs as a spell, or the arrival of some Traits may
      untap, tap or do away with them;
    - a Card cares whether they are tapped, or whether life has been lost;
    - a mana ability is HURTING or FRAGILE, or bears on every source if there is more to it.
    """

    def __init__(self, read: Callable[[object], int]) -> None:
        self._read = read
        self._known: dict[object, int] = {}

    def is_worth_it(self, state: State, action: i64, others: list[int]) -> bool:
        """`others` are the actions that the player may take instead."""
        card = card_of(action)
        if state.zone(card) != BATTLEFIELD or state.roster().watches_mana():
            return True
        sort = self._about(state.kit(card).mana[index_in(action)])
        if sort == EVERY_SOURCE or self._about(state.card(card)) & ITSELF:
            return True
        if self.is_at_stake(state, i64(NOBODY) if sort & FRAGILE else card, others):
            return True
        return self._minded(state) & (sort | state.types(card)) != 0

    def is_at_stake(self, state: State, card: i64, others: list[int]) -> bool:
        """Whether what happens next may untap a source or take it away. NOBODY is any."""
        item = state.top(0, STACK)
        play = state.play(item) if item else None
        if play is not None:
            types = self._about(play.ability)
            types |= i64(0) if state.is_ability(item) else self._about(state.traits(item))
            if _is_hit(state, card, types, state.find(play.source)):
                return True
        for other in others:
            if _is_hit(state, card, self._about_action(state, other), card_of(other)):
                return True
        return False

    def _about_action(self, state: State, action: i64) -> i64:
        verb = verb_of(action)
        card = card_of(action)
        if verb == PASS:
            return 0
        if verb == ACTIVATE_ABILITY:
            return self._about(state.kit(card).activated[index_in(action)].cost)
        if verb == ACTIVATE_MANA:
            return self._about(state.kit(card).mana[index_in(action)].cost) & ~ITSELF
        if verb != PLAY and verb != CAST_SPELL:
            return EVERY_SOURCE
        traits = state.traits(card)
        if traits.sides is not None and face_in(action):
            traits = traits.sides.shown(face_in(action))
        return self._about(traits if verb == PLAY else traits.kit)

    def _minded(self, state: State) -> i64:
        types: i64 = 0
        for zone in (BATTLEFIELD, HAND, COMMAND, GRAVEYARD, EXILE):
            card = state.first(PLAYER, zone)
            while card:
                if state.is_seen_by(card, PLAYER):
                    types |= self._about(state.card(card))
                card = state.after(card)
        return types

    def _about(self, subject: object) -> i64:
        types = self._known.get(subject)
        if types is None:
            if len(self._known) == _MOST_KEPT:
                self._known.clear()
            types = self._known[subject] = self._read(subject)
        return types


def _is_hit(state: State, source: i64, types: i64, actor: i64) -> bool:
    if source == NOBODY:
        return types != 0
    return state.has_type(source, types) or (types & ITSELF != 0 and source == actor)
