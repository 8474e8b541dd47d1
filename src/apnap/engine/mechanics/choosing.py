"""Choices that an effect has a player make, most of them noted for later instructions."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from apnap.engine.mechanics.noting import keep_notes, notes_of
from apnap.engine.mechanics.selectors import YOU
from apnap.engine.rules.asking import ask_listed, ask_number, ask_word, pick
from apnap.engine.state.abilities import Mode
from apnap.engine.state.context import CHOSEN, Context
from apnap.engine.state.flags import RELAYER
from apnap.engine.state.state import State
from apnap.engine.state.subtypes import CREATURE_TYPES
from apnap.engine.state.terms import COLOR_NAMES, HAND, bits_of, index_of, zone_named
from apnap.engine.state.words import (
    ANYTHING,
    NOTHING,
    ZERO,
    Amount,
    Effect,
    Filter,
    Selector,
)

_QUALITIES: Final[tuple[str, ...]] = ("color", "type", "word")


@dataclass(eq=False)
class ChooseWord(Effect):
    """A player chooses a `color`, `type` or other `word` of `options` for the source (CR 607.2d).

    With no options, it is any colour or any creature type (CR 105.4, 205.3e). A `fresh` one has not
    been chosen for this object before.
    """

    quality: str
    options: tuple[str, ...] = ()
    player: Selector = YOU
    at_random: bool = False
    fresh: bool = False

    def __post_init__(self) -> None:
        is_color = index_of(self.quality, _QUALITIES, "quality to choose") == 0
        self.offered = self.options or (COLOR_NAMES if is_color else CREATURE_TYPES)
        if self.quality == "word" and not self.options:
            raise ValueError("a word is chosen out of options")
        if is_color:
            bits_of(self.options, COLOR_NAMES, "colour")

    def resolve(self, state: State, ctx: Context) -> None:
        name = CHOSEN + self.quality
        for player in self.player.players(state, ctx):
            notes, offered = notes_of(state, ctx, True), self.offered
            if self.fresh:
                offered = tuple([each for each in offered if not notes.has(f"noted {each}")])
            if not offered:
                return
            if self.at_random:
                word = offered[state.random_below(len(offered))]
            else:
                word = ask_word(state, ctx, player, self.quality, offered)
            state.add_chore(RELAYER)
            notes = notes_of(state, ctx, True).with_word(name, word)
            keep_notes(
                state, ctx, True, notes.with_number(f"noted {word}", 1) if self.fresh else notes
            )


@dataclass(eq=False)
class ChooseNumber(Effect):
    """A player chooses a number from `least` to `most`, which is noted as `name` (CR 107.1c)."""

    most: Amount
    least: Amount = ZERO
    name: str = "chosen number"
    on_source: bool = True
    player: Selector = YOU
    at_random: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        least = self.least.value(state, ctx)
        most = max(self.most.value(state, ctx), least)
        for player in self.player.players(state, ctx):
            if self.at_random:
                number = least + state.random_below(most - least + 1)
            else:
                number = ask_number(state, ctx, player, "number", least, most)
            notes = notes_of(state, ctx, self.on_source).with_number(self.name, number)
            keep_notes(state, ctx, self.on_source, notes)


@dataclass(eq=False)
class Choose(Effect):
    """Notes objects or players on the source as `name`, in place of any before (CR 607.2d)."""

    what: Selector
    name: str

    def resolve(self, state: State, ctx: Context) -> None:
        refs = self.what.refs(state, ctx)
        keep_notes(state, ctx, True, notes_of(state, ctx, True).with_refs(self.name, tuple(refs)))
        for ref in refs:
            ctx.acted_on(ref)


@dataclass(eq=False)
class ChooseOption(Effect):
    """A player picks one of the `options` that is possible, as this resolves (CR 608.2d).

    If none is, `otherwise` happens.
    """

    options: tuple[Mode, ...]
    player: Selector = YOU
    at_random: bool = False
    otherwise: Effect = NOTHING

    def __post_init__(self) -> None:
        for option in self.options:
            if option.targets:
                raise ValueError("an option that is picked during a resolution has no targets")

    def resolve(self, state: State, ctx: Context) -> None:
        for player in self.player.players(state, ctx):
            self.picked_by(state, ctx, player).resolve(state, ctx)

    def picked_by(self, state: State, ctx: Context, player: i64) -> Effect:
        options = self.options
        able = [at for at in range(len(options)) if options[at].effect.is_possible(state, ctx)]
        if not able:
            return self.otherwise
        if self.at_random:
            return options[able[state.random_below(len(able))]].effect
        return options[ask_listed(state, ctx, player, "mode", list(options), able)].effect


@dataclass(eq=False)
class Surplus(Selector):
    """Each player picks matching cards, as many as they have beyond the fewest (CR 101.4)."""

    filter: Filter = ANYTHING
    zone: str = "battlefield"

    def __post_init__(self) -> None:
        self.index = zone_named(self.zone)

    def refs(self, state: State, ctx: Context) -> list[int]:
        players = state.players()
        pools = [
            [
                card
                for card in state.cards(player, self.index)
                if self.filter.matches(state, ctx, card)
            ]
            for player in players
        ]
        fewest = min([len(pool) for pool in pools])
        kind = "discard" if self.index == HAND else "sacrifice"
        chosen: list[int] = []
        for at in range(len(players)):
            extra = len(pools[at]) - fewest
            chosen += pick(state, ctx, players[at], kind, pools[at], extra, extra)
        return [state.ref(card) for card in chosen]
