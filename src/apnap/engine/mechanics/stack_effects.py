"""Effects that counter, copy and cast spells."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from apnap.engine.mechanics.amounts import NotedNumber
from apnap.engine.mechanics.filters import AllOf, Has
from apnap.engine.mechanics.measures import MANA_VALUE, mana_value
from apnap.engine.mechanics.selectors import YOU
from apnap.engine.mechanics.tokens import Exceptions
from apnap.engine.rules.asking import ask, pick, question
from apnap.engine.rules.casting import can_cast, can_play_land, cast, play_land
from apnap.engine.rules.faces import faces_to_play, turn_to
from apnap.engine.rules.layers import copiable_values
from apnap.engine.rules.library import look_at
from apnap.engine.rules.permits import Permit
from apnap.engine.rules.purse import Purse
from apnap.engine.rules.questions import total
from apnap.engine.rules.resolution import copy_onto_stack, counter
from apnap.engine.state.abilities import CastOption, Cost
from apnap.engine.state.choice import (
    ACTIONS,
    CAST_SPELL,
    FIRST_CAST_OPTION,
    NORMALLY,
    PLAY,
    WITHOUT_PAYING,
    action,
    face_in,
    index_in,
    verb_of,
    way_with,
)
from apnap.engine.state.context import Context
from apnap.engine.state.flags import COPY
from apnap.engine.state.kit import Kit
from apnap.engine.state.permissions import MayPlay
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.statics import EXTRA_COPIES
from apnap.engine.state.terms import (
    BATTLEFIELD,
    EXILE,
    GRAVEYARD,
    HAND,
    LAND,
    NOBODY,
    STACK,
    zone_named,
)
from apnap.engine.state.words import ANYTHING, ONE, Amount, Effect, Filter, Selector

_VALUE_LEFT: Final = "mana value left"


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
    exceptions: Exceptions | None = None

    def resolve(self, state: State, ctx: Context) -> None:
        count = self.count.value(state, ctx)
        originals = self.what.last_known(state, ctx)
        for player in self.player.players(state, ctx):
            for original in originals:
                if count > 0 and state.last_zone(original) == STACK:
                    self._copy(state, ctx, player, original, count)

    def _copy(self, state: State, ctx: Context, player: i64, original: i64, count: i64) -> None:
        values = None
        if self.exceptions is not None:
            values = self.exceptions.applied_to(state, ctx, copiable_values(state, original))
        more = 0 if state.is_ability(original) else total(state, EXTRA_COPIES, player)
        for index in range(count + more):
            copy = copy_onto_stack(
                state, original, player, self.new_targets or index >= count, values
            )
            if copy != NOBODY:
                ctx.acted_on(state.ref(copy))


@dataclass(eq=False)
class CastNow(Effect):
    """A player casts up to `count` matching cards, or any number, as this resolves (CR 608.2g).

    With `free`, they pay no mana cost, and with a `cost` that instead (CR 118.9). With `lands`,
    they may play a land (CR 305.2). With `copies`, they cast copies of the cards (CR 707.12). Each
    must match `spell` as it is cast. `mana_as`, `then` and `extra` are as for `may_play`. Each card
    is copied `each_times`. The spells' mana values may add up to no more than `total_value`.
    """

    what: Selector
    filter: Filter = ANYTHING
    count: Amount | None = ONE
    player: Selector = YOU
    free: bool = False
    optional: bool = True
    lands: bool = False
    cost: Cost | None = None
    copies: bool = False
    spell: Filter = ANYTHING
    mana_as: str = ""
    then: Effect | None = None
    extra: Cost | None = None
    each_times: int = 1
    total_value: Amount | None = None

    def __post_init__(self) -> None:
        within = self.spell
        if self.total_value is not None:
            within = AllOf((within, Has(MANA_VALUE, "<=", NotedNumber(_VALUE_LEFT))))
        self.terms = MayPlay(
            ANYTHING, ANYTHING, extra=self.extra, mana_as=self.mana_as, spell=within, then=self.then
        )
        self.option = None if self.cost is None else CastOption("alternative cost", self.cost)

    def resolve(self, state: State, ctx: Context) -> None:
        for player in self.player.players(state, ctx):
            cards = self.what.present(state, ctx)
            look_at(state, player, cards)
            if self.copies:
                cards = self._copy(state, ctx, player, cards * self.each_times)
            refs = [state.ref(card) for card in cards]
            self._offer(state, ctx, player, refs.copy())
            for ref in refs if self.copies else []:
                if state.find(ref) != NOBODY:
                    state.cease(state.find(ref))

    def _copy(self, state: State, ctx: Context, player: i64, cards: list[int]) -> list[int]:
        copies = []
        for card in cards:
            if state.zone(card) not in (BATTLEFIELD, STACK) and self.filter.matches(
                state, ctx, card
            ):
                zone = GRAVEYARD if state.zone(card) == GRAVEYARD else EXILE
                copies.append(state.create(state.card(card), player, zone, COPY))
        return copies

    def _offer(self, state: State, ctx: Context, player: i64, refs: list[int]) -> None:
        left = len(refs) if self.count is None else self.count.value(state, ctx)
        playable = _Playable(self, player)
        if self.total_value is not None:
            ctx.notes = ctx.notes.with_number(_VALUE_LEFT, self.total_value.value(state, ctx))
        while left > 0:
            pool = [state.find(ref) for ref in refs if state.find(ref) != NOBODY]
            chosen = pick(state, ctx, player, "cast", pool, 0 if self.optional else 1, 1, playable)
            if not chosen:
                break
            ref = state.ref(chosen[0])
            refs.remove(ref)
            if self._play(state, ctx, player, chosen[0]):
                left -= 1
                if self.total_value is not None:
                    value_left = ctx.notes.number(_VALUE_LEFT) - mana_value(state, chosen[0])
                    ctx.notes = ctx.notes.with_number(_VALUE_LEFT, value_left)
                ctx.moved = (*ctx.moved, ref)
                ctx.acted_on(ref)

    def _permit(self, ctx: Context) -> Permit:
        permit = Permit((Active(self.terms, ctx, 0),))
        permit.option = self.option
        return permit

    def plays(self, state: State, ctx: Context, player: i64, card: i64) -> list[int]:
        """The actions by which it could be played: one for each face and way."""
        zone = state.zone(card)
        if zone == BATTLEFIELD or zone == STACK or state.is_token(card):
            return []
        if not self.copies and not self.filter.matches(state, ctx, card):
            return []
        found = []
        purse = Purse(state, player)
        for face in faces_to_play(state, card):
            before = turn_to(state, card, face)
            if not state.has_type(card, LAND):
                for way in self._ways(state.kit(card)):
                    if can_cast(state, player, card, way, purse, self._permit(ctx)):
                        found.append(action(CAST_SPELL, card, way_with(face, way)))
            elif self.lands and can_play_land(state, player, card):
                found.append(action(PLAY, card, way_with(face, 0)))
            state.set_traits(card, before)
        return found

    def _ways(self, kit: Kit) -> list[int]:
        """Only one alternative cost can apply (CR 118.9a)."""
        if self.free:
            return [WITHOUT_PAYING]
        ways = [NORMALLY]
        for index in range(len(kit.cast_options) if self.cost is None else 0):
            option = kit.cast_options[index]
            if option.zone_bits >> HAND & 1 and not option.only_there:
                ways.append(FIRST_CAST_OPTION + index)
        return ways

    def _play(self, state: State, ctx: Context, player: i64, card: i64) -> bool:
        state.set_seen_by(card, state.every_seat())  # so that a redraw leaves it be
        plays = self.plays(state, ctx, player, card)
        if not plays:
            return False
        chosen = ask(state, question(ctx, player, "way_to_cast", ACTIONS, plays))
        if verb_of(chosen) == PLAY:
            play_land(state, player, card, face_in(chosen))
            return True
        return cast(state, player, card, index_in(chosen), self._permit(ctx))


class _Playable(Filter):
    def __init__(self, effect: CastNow, player: i64) -> None:
        self.effect = effect
        self.player = player

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        return len(self.effect.plays(state, ctx, self.player, entity)) > 0
