"""Words that leave something behind when a spell or ability has resolved."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.selectors import YOU
from apnap.engine.rules import lasting
from apnap.engine.rules.layers import begin_effect, refresh
from apnap.engine.state.abilities import THIS_TURN, Ability, Duration, Modal, Target, Triggered
from apnap.engine.state.card import Card
from apnap.engine.state.context import CHOSEN, MAKER, MARK, NO_NOTES, Context
from apnap.engine.state.flags import RELAYER
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.statics import Continuous, Replacement, RuleChange
from apnap.engine.state.terms import COMMAND, NOBODY, zone_bits
from apnap.engine.state.words import Amount, Change, Effect, Selector

IT: Final = "it"  # the note of what an effect that is left behind is about
_PARTS: Final = "parts of the effect"


def is_part_of(active: Active, ctx: Context) -> bool:
    """Of the enacted effect that `ctx` belongs to, and no later effect that its abilities made."""
    mark = ctx.notes.number(MARK)
    parts = ctx.notes.number(_PARTS)
    is_marked = mark != 0 and active.ctx.notes.number(MARK) == mark
    return is_marked and (parts == 0 or active.timestamp <= mark + parts)


def _about(state: State, ctx: Context, about: Selector | None) -> Context:
    view = ctx.copy()
    if about is not None:
        view.notes = ctx.notes.with_refs(IT, tuple(about.refs(state, ctx)))
    return view


@dataclass(eq=False)
class Apply(Effect):
    """Changes objects in `zones`, or players, for a duration (CR 611.2a, 611.2c)."""

    to: Selector
    changes: tuple[Change, ...]
    duration: Duration = THIS_TURN
    zones: tuple[str, ...] = ("battlefield", "players")

    def __post_init__(self) -> None:
        self.zone_bits = zone_bits(self.zones)
        self.ability = Continuous(self.to, self.changes)

    def resolve(self, state: State, ctx: Context) -> None:
        affected = self.to.present_among(state, ctx, self.zone_bits)
        for entity in affected:
            ctx.acted_on(state.ref(entity))
        begin_effect(state, ctx, self.ability, self.duration, affected)


@dataclass(eq=False)
class Establish(Effect):
    """Puts a delayed trigger, replacement effect or rule change in force (CR 603.7, 611.2, 615.7).

    It keeps this resolution's targets and notes. `uses` is how often it can trigger, or how much a
    shield can absorb, and is left out for no limit. What `about` names now is noted as `it`. Each
    `player` gets one.
    """

    ability: Ability
    duration: Duration = THIS_TURN
    uses: Amount | None = None
    about: Selector | None = None
    player: Selector = YOU

    def __post_init__(self) -> None:
        if not isinstance(self.ability, (Triggered, Replacement, RuleChange)):
            raise ValueError("only a trigger, a replacement or a rule change can be established")

    def resolve(self, state: State, ctx: Context) -> None:
        uses = i64(0) if self.uses is None else self.uses.value(state, ctx)
        if self.uses is None or uses > 0:
            for player in self.player.refs(state, ctx):
                view = _about(state, ctx, self.about)
                view.controller = player
                lasting.begin(state, view, self.ability, self.duration, uses)
            refresh(state)


@dataclass(eq=False)
class Enact(Effect):
    """Puts several static or triggered abilities in force, as one effect of each `player`'s.

    What `about` names now is noted as `it`. A continuous effect is locked in (CR 611.2a, 611.2c).
    """

    abilities: tuple[Ability, ...]
    duration: Duration = THIS_TURN
    about: Selector | None = None
    player: Selector = YOU

    def __post_init__(self) -> None:
        for ability in self.abilities:
            if not isinstance(ability, (Triggered, Replacement, RuleChange, Continuous)):
                raise ValueError("only static and triggered abilities can be enacted")

    def resolve(self, state: State, ctx: Context) -> None:
        for player in self.player.players(state, ctx):
            view = _about(state, ctx, self.about)
            view.controller = player
            view.notes = view.notes.with_number(MARK, state.new_timestamp())
            view.notes = view.notes.with_number(_PARTS, len(self.abilities))
            for ability in self.abilities:
                lasting.begin(state, view, ability, self.duration)
        refresh(state)


@dataclass(eq=False)
class EndThisEffect(Effect):
    """Ends all of the enacted effect that this instruction is part of (CR 611.2a)."""

    def resolve(self, state: State, ctx: Context) -> None:
        mark = ctx.notes.number(MARK)
        if mark:
            kept = [each for each in state.lasting() if not is_part_of(each, ctx)]
            state.set_lasting(tuple(kept))
            refresh(state)


@dataclass(eq=False)
class WhenYouDo(Effect):
    """A reflexive triggered ability triggers, with what `about` names noted as `it` (CR 603.12)."""

    effect: Effect
    targets: tuple[Target, ...] = ()
    modal: Modal | None = None
    about: Selector | None = None

    def __post_init__(self) -> None:
        self.ability = Triggered(
            On(("resolve",)), effect=self.effect, targets=self.targets, modal=self.modal
        )

    def resolve(self, state: State, ctx: Context) -> None:
        view = _about(state, ctx, self.about)
        view.ability = self.ability
        view.modes = ()
        view.forget_targets()
        state.add_waiting_trigger(view)


@dataclass(eq=False)
class GetEmblem(Effect):
    """Each of some players gets an emblem, whose abilities work in `command` (CR 114.2).

    With `knows_maker`, the source is noted on it as `maker`. It keeps the `chosen` quality, such as
    `type`, as that now is for the source (CR 607.2d).
    """

    emblem: Card
    player: Selector = YOU
    knows_maker: bool = False
    chosen: str = ""

    def resolve(self, state: State, ctx: Context) -> None:
        for player in self.player.players(state, ctx):
            emblem = state.create(self.emblem, player, COMMAND, 0)
            if self.knows_maker:
                now = ctx.follow(state, ctx.source)
                maker = ctx.source if now == NOBODY else state.ref(now)
                state.set_notes(emblem, NO_NOTES.with_refs(MAKER, (maker,)))
            if self.chosen:
                name = CHOSEN + self.chosen
                state.set_notes(
                    emblem, state.notes(emblem).with_word(name, ctx.source_word(state, name))
                )
        state.add_chore(RELAYER)
        refresh(state)
