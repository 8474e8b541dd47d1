"""Effects that create tokens."""

from dataclasses import dataclass

from apnap.engine.mechanics.changes import ChangeTypes
from apnap.engine.mechanics.selectors import YOU
from apnap.engine.mechanics.zone_changes import PLAINLY, Arrival
from apnap.engine.rules.layers import copiable_values
from apnap.engine.rules.permanents import planned_tokens
from apnap.engine.state.abilities import Ability, Keyword
from apnap.engine.state.card import Card
from apnap.engine.state.context import CHOSEN, CHOSEN_COLOR, Context, Notes
from apnap.engine.state.event import Event
from apnap.engine.state.frames import DOUBLE_FACED, HALVED
from apnap.engine.state.keywords import keyword_bits
from apnap.engine.state.kit import Kit
from apnap.engine.state.state import State
from apnap.engine.state.statics import Continuous
from apnap.engine.state.subtypes import carriers_of
from apnap.engine.state.terms import COLOR_NAMES, LEGENDARY, PERMANENT_TYPES, TYPE_NAMES, bits_of
from apnap.engine.state.traits import Sides, Traits, intrinsic_abilities
from apnap.engine.state.words import DEFINE_SIZE_LAYER, ONE, Amount, Effect, Selector, Word


@dataclass(eq=False)
class Exceptions(Word):
    """How a copy differs from what it copies (CR 707.9a, 707.9b).

    `types`, `subtypes`, `keywords`, `abilities` and `more_colors` are added, after `retyped` is
    applied, and the rest replace its own. `this_ability` adds the one that makes the copy, and
    `without_this_ability` leaves it out, as `loses` does keywords. With `as_chosen`, it has the
    colour and creature type that were chosen for the source, and is named for that type.
    """

    types: tuple[str, ...] = ()
    subtypes: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()
    colors: tuple[str, ...] | None = None
    power: Amount | None = None
    toughness: Amount | None = None
    not_legendary: bool = False
    more_colors: tuple[str, ...] = ()
    retyped: ChangeTypes | None = None
    name: str = ""
    no_cost: bool = False
    this_ability: bool = False
    loyalty: Amount | None = None
    loses: tuple[str, ...] = ()
    without_this_ability: bool = False
    as_chosen: bool = False

    def __post_init__(self) -> None:
        self.type_bits = bits_of(self.types, TYPE_NAMES, "type")
        self.keyword_bits = keyword_bits(self.keywords)
        self.color_bits = bits_of(self.colors or (), COLOR_NAMES, "colour")
        self.more_color_bits = bits_of(self.more_colors, COLOR_NAMES, "colour")

    def applied_to(self, state: State, ctx: Context, copied: Traits) -> Traits:
        sides = copied.sides
        if sides is None or not (DOUBLE_FACED | HALVED) >> sides.layout & 1:
            return self._on_face(state, ctx, copied)
        front = self._on_face(state, ctx, sides.first)  # CR 707.8a
        return Sides(sides.layout, front, self._on_face(state, ctx, sides.second)).shown(
            copied.face
        )

    def _on_face(self, state: State, ctx: Context, copied: Traits) -> Traits:
        values = _resized(state, ctx, copied, self.power, self.toughness)
        if self.retyped is not None:
            self.retyped.retype(values, "")
        values.types = (values.types | self.type_bits) & ~(LEGENDARY if self.not_legendary else 0)
        added = tuple(
            [
                name
                for name in self.subtypes
                if name not in values.subtypes and carriers_of(name) & values.types  # CR 205.3d
            ]
        )
        values.subtypes = values.subtypes + added
        values.keywords |= self.keyword_bits
        values.colors = (
            values.colors if self.colors is None else self.color_bits
        ) | self.more_color_bits
        values.name = self.name or values.name
        if self.no_cost:
            values.cost = None
        if self.loyalty is not None:
            values.loyalty = self.loyalty.value(state, ctx)
        if self.as_chosen:
            _take_choices(values, ctx.source_notes(state, CHOSEN + "type"))
        if self.loses or self.without_this_ability:
            kept = [each for each in values.kit.abilities if not self._is_lost(ctx, each)]
            values.kit = Kit(tuple(kept))
        gained = intrinsic_abilities(added) + self.abilities
        if self.this_ability and ctx.ability is not None:
            gained = (*gained, ctx.ability)
        if gained:
            values.kit = Kit(values.kit.abilities + gained)
        return values

    def _is_lost(self, ctx: Context, ability: Ability) -> bool:
        if isinstance(ability, Keyword):
            return ability.keyword() in self.loses
        return self.without_this_ability and ability is ctx.ability


def _take_choices(values: Traits, notes: Notes) -> None:
    color, kind = notes.word(CHOSEN_COLOR), notes.word(CHOSEN + "type")
    values.colors = 1 << COLOR_NAMES.index(color) if color else 0
    values.subtypes = (kind,) if kind else ()
    values.name = f"{kind} Token".strip()  # CR 111.4


@dataclass(eq=False)
class CreateTokens(Effect):
    """Each of some players creates `count` tokens, all at once (CR 111.2, 701.7a).

    `power` and `toughness`, if given, are worked out now and become the token's own (CR 111.3).
    So do the `exceptions`.
    """

    tokens: tuple[Card, ...]
    count: Amount = ONE
    player: Selector = YOU
    arrival: Arrival = PLAINLY
    power: Amount | None = None
    toughness: Amount | None = None
    exceptions: Exceptions | None = None

    def resolve(self, state: State, ctx: Context) -> None:
        count = self.count.value(state, ctx)
        planned: list[Event] = []
        for player in self.player.players(state, ctx):
            for token in self.tokens:
                values = None
                if self.power is not None or self.toughness is not None:
                    values = _resized(state, ctx, token.traits, self.power, self.toughness)
                if self.exceptions is not None:
                    values = self.exceptions.applied_to(state, ctx, values or token.traits)
                planned += planned_tokens(state, token, values, player, count)
        _bring_in(state, ctx, self.arrival, planned)


@dataclass(eq=False)
class CreateCopies(Effect):
    """Each of some players creates `count` tokens that copy each object (CR 111.2, 707.2)."""

    of: Selector
    count: Amount = ONE
    player: Selector = YOU
    arrival: Arrival = PLAINLY
    exceptions: Exceptions | None = None

    def resolve(self, state: State, ctx: Context) -> None:
        count = self.count.value(state, ctx)
        planned: list[Event] = []
        for original in self.of.last_known(state, ctx):
            values = copiable_values(state, original)
            if not values.types & PERMANENT_TYPES:
                continue  # CR 111.5
            if self.exceptions is not None:
                values = self.exceptions.applied_to(state, ctx, values)
            for player in self.player.players(state, ctx):
                planned += planned_tokens(state, state.card(original), values, player, count)
        _bring_in(state, ctx, self.arrival, planned)


def _bring_in(state: State, ctx: Context, arrival: Arrival, planned: list[Event]) -> None:
    for event in arrival.carry_out(state, ctx, planned):
        ctx.acted_on(event.other)


def _resized(
    state: State, ctx: Context, traits: Traits, power: Amount | None, toughness: Amount | None
) -> Traits:
    values = traits.copy()
    if power is None and toughness is None:
        return values
    if power is not None:
        values.power = power.value(state, ctx)
    if toughness is not None:
        values.toughness = toughness.value(state, ctx)
    kept = tuple([each for each in values.kit.abilities if not _defines_size(each)])
    if len(kept) < len(values.kit.abilities):  # CR 707.9d
        values.kit = Kit(kept)
    return values


def _defines_size(ability: Ability) -> bool:
    if isinstance(ability, Continuous):
        for change in ability.changes:
            if change.layer() == DEFINE_SIZE_LAYER:
                return True
    return False
