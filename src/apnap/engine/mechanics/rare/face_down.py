"""Turning permanents over, and manifesting (CR 708)."""

from dataclasses import dataclass

from apnap.engine.mechanics.selectors import SOURCE, YOU
from apnap.engine.mechanics.zone_changes import FaceDownAs
from apnap.engine.rules import turning
from apnap.engine.rules.asking import pick
from apnap.engine.rules.library import look_at
from apnap.engine.rules.moving import enter_showing, move_all, move_cards, planned_move
from apnap.engine.rules.triggering import announce
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION, ENTERS_TAPPED
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, CREATURE, EXILE, GRAVEYARD, LIBRARY, NOBODY
from apnap.engine.state.words import Effect, Filter, Selector

_PLAIN = FaceDownAs()


@dataclass(eq=False)
class TurnFaceUp(Effect):
    """Face-down permanents, or cards in exile, are turned face up (CR 406.3, 708.8)."""

    what: Selector = SOURCE

    def resolve(self, state: State, ctx: Context) -> None:
        for card in self.what.present(state, ctx):
            if state.zone(card) == EXILE:
                state.set_seen_by(card, state.every_seat())
            elif not turning.turn_face_up(state, card, ctx.controller):
                continue
            ctx.acted_on(state.ref(card))


@dataclass(eq=False)
class IsCreatureCard(Filter):
    """It is a creature card, whatever it is while face down (CR 708.12)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return not state.is_token(entity) and state.card(entity).traits.types & CREATURE != 0


@dataclass(eq=False)
class TurnFaceDown(Effect):
    """Permanents are turned face down (CR 708.2a, 708.2b, 712.16)."""

    what: Selector = SOURCE
    becomes: FaceDownAs = _PLAIN

    def resolve(self, state: State, ctx: Context) -> None:
        for card in self.what.present(state, ctx):
            if turning.turn_face_down(state, card, self.becomes.values):
                ctx.acted_on(state.ref(card))


@dataclass(eq=False)
class FlipOver(Effect):
    """Flip cards are flipped (CR 710.2, 710.4)."""

    what: Selector = SOURCE

    def resolve(self, state: State, ctx: Context) -> None:
        for card in self.what.present_in(state, ctx, BATTLEFIELD):
            if turning.flip(state, card):
                ctx.acted_on(state.ref(card))


@dataclass(eq=False)
class Manifest(Effect):
    """A player manifests cards, or cloaks them if that is what each `becomes` (CR 701.40, 701.58).

    With `shuffled`, others lose track of which card is which.
    """

    what: Selector
    player: Selector = YOU
    becomes: FaceDownAs = _PLAIN
    tapped: bool = False
    shuffled: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        for player in self.player.players(state, ctx)[:1]:
            cards = self.what.present(state, ctx)
            if self.shuffled and len(cards) > 1:
                state.shuffle_list(cards)
                for card in cards:
                    state.set_seen_by(card, 0)
            if all(state.zone(card) == LIBRARY for card in cards):  # CR 701.40e
                for card in cards:
                    self.put(state, ctx, player, [card])
            else:
                self.put(state, ctx, player, cards)

    def put(self, state: State, ctx: Context, player: int, cards: list[int]) -> None:
        planned = []
        for card in cards:
            if state.zone(card) != BATTLEFIELD and not state.is_token(card):
                entry = planned_move(state, card, BATTLEFIELD)
                entry.player = player
                entry.flags |= ENTERS_TAPPED if self.tapped else 0
                enter_showing(state, entry, self.becomes.values)
                state.set_notes(card, state.notes(card).with_number(turning.MANIFESTED, 1))
                planned.append(entry)
        for event in move_all(state, planned, ctx):
            ctx.acted_on(event.card)


_MANIFESTING = Manifest(SOURCE)


@dataclass(eq=False)
class ManifestDread(Effect):
    """Each of some players manifests one of their top two cards and bins the other (CR 701.62)."""

    player: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        for player in self.player.players(state, ctx):
            cards = state.top_cards(player, 2)
            look_at(state, player, cards)
            chosen = pick(state, ctx, player, "manifest", cards, 1, 1)
            _MANIFESTING.put(state, ctx, player, chosen)
            left = [card for card in cards if state.zone(card) == LIBRARY]
            binned = [event.other for event in move_cards(state, left, GRAVEYARD, ctx)]
            card = binned[0] if binned else NOBODY
            announce(state, ACTION, card, NOBODY, player, 0, "manifest dread")
