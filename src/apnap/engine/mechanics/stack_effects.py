"""Effects that counter, copy and cast spells."""

from dataclasses import dataclass

from apnap.engine.mechanics.selectors import YOU
from apnap.engine.rules.asking import pick
from apnap.engine.rules.casting import can_cast, can_play_land, cast, play_land
from apnap.engine.rules.library import look_at
from apnap.engine.rules.purse import Purse
from apnap.engine.rules.resolution import copy_onto_stack, counter
from apnap.engine.state.choice import NORMALLY, WITHOUT_PAYING
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, LAND, NOBODY, STACK, zone_named
from apnap.engine.state.words import ANYTHING, ONE, Amount, Effect, Filter, Selector


@dataclass(eq=False)
class Counter(Effect):
    """Counters spells or abilities. A countered card goes to the zone `to` (CR 701.6a)."""

    what: Selector
    to: str = "graveyard"

    def __post_init__(self) -> None:
        self.destination = zone_named(self.to)

    def resolve(self, state: State, ctx: Context) -> None:
        for item in self.what.present_in(state, ctx, STACK):
            ref = state.ref(item)
            if counter(state, item, ctx, self.destination):
                ctx.acted_on(ref)


@dataclass(eq=False)
class CopySpell(Effect):
    """Each of some players puts `count` copies of a spell or ability on the stack (CR 707.10)."""

    what: Selector
    count: Amount = ONE
    player: Selector = YOU
    new_targets: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        count = self.count.value(state, ctx)
        originals = self.what.last_known(state, ctx)
        for player in self.player.players(state, ctx):
            for original in originals:
                for _ in range(count if state.last_zone(original) == STACK else 0):
                    copy = copy_onto_stack(state, original, player, self.new_targets)
                    if copy != NOBODY:
                        ctx.acted_on(state.ref(copy))


@dataclass(eq=False)
class CastNow(Effect):
    """A player casts up to `count` matching cards, or any number, as this resolves (CR 608.2g).

    With `free`, they pay no mana cost (CR 118.9). With `lands`, they may play a land (CR 305.2).
    """

    what: Selector
    filter: Filter = ANYTHING
    count: Amount | None = ONE
    player: Selector = YOU
    free: bool = False
    optional: bool = True
    lands: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        for player in self.player.players(state, ctx):
            refs = [state.ref(card) for card in self.what.present(state, ctx)]
            look_at(state, player, [state.entity_of(ref) for ref in refs])
            left = len(refs) if self.count is None else self.count.value(state, ctx)
            playable = _Playable(self, player)
            while left > 0:
                pool = [state.find(ref) for ref in refs if state.find(ref) != NOBODY]
                least = 0 if self.optional else 1
                chosen = pick(state, ctx, player, "cast", pool, least, 1, playable)
                if not chosen:
                    break
                ref = state.ref(chosen[0])
                refs.remove(ref)
                if self._play(state, player, chosen[0]):
                    left -= 1
                    ctx.moved = (*ctx.moved, ref)
                    ctx.acted_on(ref)

    def can_play(self, state: State, ctx: Context, player: int, card: int) -> bool:
        zone = state.zone(card)
        if zone == BATTLEFIELD or zone == STACK or state.is_token(card):
            return False
        if not self.filter.matches(state, ctx, card):
            return False
        if state.has_type(card, LAND):
            return self.lands and can_play_land(state, player, card)
        way = WITHOUT_PAYING if self.free else NORMALLY
        return can_cast(state, player, card, way, Purse(state, player))

    def _play(self, state: State, player: int, card: int) -> bool:
        if state.has_type(card, LAND):
            play_land(state, player, card)
            return True
        return cast(state, player, card, WITHOUT_PAYING if self.free else NORMALLY)


class _Playable(Filter):
    def __init__(self, effect: CastNow, player: int) -> None:
        self.effect = effect
        self.player = player

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return self.effect.can_play(state, ctx, self.player, entity)
