"""Gaining abilities that depend on the game, or on the object that grants them (CR 613.1f)."""

import functools
from dataclasses import dataclass, replace

from apnap.engine.mechanics.changes import Gain
from apnap.engine.mechanics.filters import AllOf, ControlledBy, IsColor, Not
from apnap.engine.mechanics.keyword_abilities import Landwalk, Protection
from apnap.engine.mechanics.rare.following import IsObject
from apnap.engine.mechanics.rare.granters import GrantedBy
from apnap.engine.mechanics.selectors import InSeat, Together
from apnap.engine.rules.asking import ask_word
from apnap.engine.rules.commanders import commander_colors
from apnap.engine.state.abilities import Ability, Keyword, Triggered
from apnap.engine.state.context import CHOSEN, CHOSEN_COLOR, NO_NOTES, Context, Notes
from apnap.engine.state.inputs import NO_INPUTS
from apnap.engine.state.keywords import KEYWORD_NAMES
from apnap.engine.state.state import State
from apnap.engine.state.terms import ALL_COLORS, COLOR_NAMES, CREATURE, index_of, names_in
from apnap.engine.state.words import ABILITY_LAYER, Change, Filter, Selector


class VariableGain(Change):
    """What is gained is worked out as a static ability applies, or once as an effect begins."""

    def gain(self, state: State, ctx: Context) -> Gain:
        raise NotImplementedError

    def layer(self) -> int:
        return ABILITY_LAYER

    def moves_statics(self) -> bool:
        return False

    def apply(self, state: State, ctx: Context, entity: int) -> None:
        self.gain(state, ctx).apply(state, ctx, entity)

    def locked_in(self, state: State, ctx: Context) -> Change:
        """With abilities of its own: whether a cached one is shared would not survive a save."""
        gain = self.gain(state, ctx)
        return Gain(gain.keywords, tuple(replace(each) for each in gain.abilities))


@dataclass(eq=False)
class AsGranted(Filter):
    """A `filter` as the object that granted an ability sees it, with its `choices` (CR 607.2d).

    They are each choice's name and then its word.
    """

    filter: Filter
    source: int
    controller: int
    choices: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.view = Context(self.source, self.controller, None)
        self.view.notes = Notes(
            {}, {}, dict(zip(self.choices[::2], self.choices[1::2], strict=True))
        )

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return self.filter.matches(state, self.view, entity)


def _as_granted(state: State, ctx: Context, wanted: Filter) -> Filter:
    notes = NO_NOTES.with_choices_of(state.notes(state.recall(ctx.source)))
    words = notes.with_choices_of(ctx.notes).words
    choices = tuple(
        each for name in sorted(words) if name.startswith(CHOSEN) for each in (name, words[name])
    )
    return _shared_filter(wanted, ctx.source, ctx.controller, choices)


# The layers ask again and again, and the rules tell abilities apart by identity.
_shared_filter = functools.lru_cache(maxsize=256)(AsGranted)


@functools.lru_cache(maxsize=256)
def _protection(
    colors: int, players: tuple[int, ...], against: Filter | None, spared: Filter | None
) -> Gain:
    kinds: list[Filter] = [IsColor((color,)) for color in names_in(colors, COLOR_NAMES)]
    kinds += [ControlledBy(Together(tuple(map(InSeat, players))))] if players else []
    kinds += [against] if against else []
    if spared is not None:
        kinds = [AllOf((kind, Not(spared))) for kind in kinds]
    return Gain(abilities=tuple(map(Protection, kinds)))


@dataclass(eq=False)
class GainProtection(VariableGain):
    """It has protection from what the source makes of some words (CR 702.16).

    That is from what matches `against`, the `colors_of` some objects, some `players`, and the
    colours `outside_identity` of your commander's. What matches `spared` is left out (CR 702.16n).
    """

    against: Filter | None = None
    colors_of: Selector | None = None
    players: Selector | None = None
    outside_identity: bool = False
    spared: Filter | None = None

    def gain(self, state: State, ctx: Context) -> Gain:
        colors = 0
        for row in self.colors_of.last_known(state, ctx) if self.colors_of else ():
            colors |= state.traits(row).colors
        if self.outside_identity:
            colors |= ALL_COLORS & ~commander_colors(state, ctx.controller)
        players = tuple(self.players.players(state, ctx)) if self.players else ()
        against, spared = (
            each and _as_granted(state, ctx, each) for each in (self.against, self.spared)
        )
        return _protection(colors, players, against, spared)


@functools.lru_cache(maxsize=256)
def _landwalk(land: Filter) -> Gain:
    return Gain(abilities=(Landwalk(land),))


@dataclass(eq=False)
class GainLandwalk(VariableGain):
    """It has landwalk of what the source makes of `land`, such as its chosen type (CR 702.14a)."""

    land: Filter

    def gain(self, state: State, ctx: Context) -> Gain:
        return _landwalk(_as_granted(state, ctx, self.land))


@dataclass(eq=False)
class GainShared(VariableGain):
    """It has those of the `keywords` that one of some objects has, in the same form (CR 702.1c).

    With `creature_cards`, only those of them count, as printed, wherever they have gone since.
    """

    keywords: tuple[str, ...]
    of: Selector
    creature_cards: bool = False

    def gain(self, state: State, ctx: Context) -> Gain:
        rows = self.of.last_known(state, ctx)
        if self.creature_cards:
            printed = [state.card(row).traits for row in rows]
            others = [each for each in printed if each.types & CREATURE]
        else:
            others = [state.traits(row) for row in rows]
        had = {name for each in others for name in names_in(each.keywords, KEYWORD_NAMES)}
        names = (*self.keywords, *(["hexproof from"] if "hexproof" in self.keywords else []))
        abilities = [
            ability
            for each in others
            for ability in each.kit.abilities
            if isinstance(ability, Keyword) and ability.keyword() in names
        ]
        simple = tuple(name for name in self.keywords if name in had)
        return _gain(simple, tuple(dict.fromkeys(abilities)))

    def layers_read(self) -> int:
        return 1 << ABILITY_LAYER


_gain = functools.lru_cache(maxsize=256)(Gain)


@functools.lru_cache(maxsize=256)
def _knowing(abilities: tuple[Triggered, ...], granter: int) -> Gain:
    knowing: list[Ability] = [
        replace(each, effect=GrantedBy(granter, each.effect)) for each in abilities
    ]
    return Gain(abilities=tuple(knowing))


@dataclass(eq=False)
class GainFromSource(VariableGain):
    """It has triggered abilities in whose effects `granter` is the source (CR 201.5a)."""

    abilities: tuple[Triggered, ...]

    def gain(self, state: State, ctx: Context) -> Gain:
        return _knowing(self.abilities, ctx.source)

    def reads(self) -> int:
        return NO_INPUTS


@dataclass(eq=False)
class GainChosen(Change):
    """It gains one of the `options`, which you choose by its label as the effect begins."""

    labels: tuple[str, ...]
    options: tuple[Gain, ...]

    def __post_init__(self) -> None:
        if not self.options or len(self.labels) != len(self.options):
            raise ValueError("there must be options, and one label for each")

    def layer(self) -> int:
        return ABILITY_LAYER

    def apply(self, state: State, ctx: Context, entity: int) -> None:
        return  # in a static ability nothing has been chosen

    def locked_in(self, state: State, ctx: Context) -> Change:
        label = ask_word(state, ctx, ctx.controller, "choose", self.labels)
        return self.options[self.labels.index(label)]


@dataclass(eq=False)
class GainByColor(Change):
    """It gains the one of five `options` that goes with the source's chosen colour (CR 607.2d)."""

    options: tuple[Gain, ...]

    def __post_init__(self) -> None:
        if len(self.options) != len(COLOR_NAMES):
            raise ValueError("there must be one option for each colour")

    def layer(self) -> int:
        return ABILITY_LAYER

    def moves_statics(self) -> bool:
        return False

    def apply(self, state: State, ctx: Context, entity: int) -> None:
        chosen = self.locked_in(state, ctx)
        if chosen is not self:
            chosen.apply(state, ctx, entity)

    def locked_in(self, state: State, ctx: Context) -> Change:
        color = ctx.source_word(state, CHOSEN_COLOR)
        return self.options[COLOR_NAMES.index(color)] if color in COLOR_NAMES else self


@dataclass(eq=False)
class GainWardingProtection(Change):
    """It has protection from a `color`, or else the chosen one, but for the source (CR 702.16n)."""

    color: str = ""

    def __post_init__(self) -> None:
        index_of(self.color or COLOR_NAMES[0], COLOR_NAMES, "colour")

    def layer(self) -> int:
        return ABILITY_LAYER

    def moves_statics(self) -> bool:
        return False

    def apply(self, state: State, ctx: Context, entity: int) -> None:
        color = self.color or ctx.source_word(state, CHOSEN_COLOR)
        if color in COLOR_NAMES:
            against = AllOf((IsColor((color,)), Not(IsObject(ctx.source))))
            Gain(abilities=(Protection(against),)).apply(state, ctx, entity)
