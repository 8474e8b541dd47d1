"""What one seat may know of a match. All that reaches a player or a script passes through here."""

from typing import cast

from apnap.api.sight import text_of_play
from apnap.beat import shapes
from apnap.beat.commands import Command
from apnap.beat.match import Match
from apnap.beat.prompts import Frames, asked, offer
from apnap.beat.world.attacks import are_adjacent, can_attack
from apnap.beat.world.blocks import why_not_block
from apnap.beat.world.board import Piece
from apnap.beat.world.channels import Channel
from apnap.beat.world.clock import BLOCKS, PHASE_NAMES
from apnap.beat.world.hexes import NOWHERE, neighbors
from apnap.beat.world.ids import id_of
from apnap.beat.world.walking import route, speed_of
from apnap.engine.rules.blocking import least_blockers
from apnap.engine.rules.casting import has_land_drop
from apnap.engine.rules.commanders import TAX, commander_damage, commanders_of, times_cast
from apnap.engine.rules.permanents import is_held_back
from apnap.engine.rules.surveying import means_of
from apnap.engine.state.flags import COMMANDER
from apnap.engine.state.keywords import KEYWORD_NAMES
from apnap.engine.state.mana_cost import format_mana
from apnap.engine.state.terms import (
    COMMAND,
    EXILE,
    GRAVEYARD,
    HAND,
    LIBRARY,
    NOBODY,
    PLANESWALKER,
    names_in,
)

_MOST_NEWS = 40


def view_of(match: Match, seat: int) -> shapes.SeatView:
    return _Viewer(match, seat).view()


def timing_of(match: Match) -> shapes.Timing:
    clock = match.world.clock
    phase = cast(shapes.Phase, PHASE_NAMES[clock.phase])
    return shapes.Timing(
        clock.beat, phase, clock.began, clock.reveal, clock.tricks, clock.damage, clock.end
    )


def draft_of(match: Match, seat: int, command: Command) -> shapes.Drafted:
    """What a play still needs. Raises Illegal if it cannot be made, and changes nothing."""
    draft = match.world.orders.draft(seat, command)
    frames = Frames(match.faces, seat)
    question = None if draft.question is None else asked(draft.question, frames, 0, None)
    return shapes.Drafted(draft.answers, question, draft.targets, frames.shown)


def _place(place: int) -> int | None:
    return None if place == NOWHERE else place


class _Viewer:
    def __init__(self, match: Match, seat: int) -> None:
        self.match = match
        self.seat = seat
        self.world = match.world
        self.state = match.world.state
        self.board = match.world.board
        self.frames = Frames(match.faces, seat)

    def view(self) -> shapes.SeatView:
        world, seat = self.world, self.seat
        news = world.news.items
        return shapes.SeatView(
            seat,
            timing_of(self.match),
            [self._side(0), self._side(1)],
            [self._permanent(card) for card in self.state.permanents()],
            [self._channelling(channel) for channel in world.channels.open],
            [offer(world, seat, chosen) for chosen in world.orders.plays(seat)],
            self._question(),
            self.board.territory(seat),
            [
                shapes.Happening(n, it.tick, it.kind, it.seat, _place(it.hex), it.name, it.amount)
                for n, it in enumerate(news[-_MOST_NEWS:], max(len(news) - _MOST_NEWS, 0))
            ],
            self.match.ending,
            self.frames.shown,
        )

    def _id(self, ref: int) -> int | None:
        entity = self.state.find(ref)
        return None if entity == NOBODY else id_of(self.state, entity)

    def _held(self, owner: int, zone: int) -> list[shapes.Held]:
        state = self.state
        known = [card for card in state.cards(owner, zone) if state.is_seen_by(card, self.seat)]
        return [shapes.Held(id_of(state, card), self.frames.of(state, card)) for card in known]

    def _side(self, seat: int) -> shapes.Side:
        state = self.state
        theirs = commanders_of(state, 1 - seat)
        waiting = [card for card in state.cards(seat, COMMAND) if state.has_flag(card, COMMANDER)]
        return shapes.Side(
            self.match.armies[seat].name,
            state.life(seat),
            state.counters(seat, "poison"),
            max([commander_damage(state, card, seat) for card in theirs], default=0),
            state.count(seat, HAND),
            state.count(seat, LIBRARY),
            self._held(seat, HAND),
            self._held(seat, COMMAND),
            TAX * max([times_cast(state, card) for card in waiting], default=0),
            self._held(seat, GRAVEYARD),
            self._held(seat, EXILE),
            means_of(state, seat).capacity,
            format_mana(state.pool(seat)),
            has_land_drop(state, seat),
        )

    def _permanent(self, card: int) -> shapes.Permanent:
        state = self.state
        piece = self.board.pieces.get(state.ref(card))
        return shapes.Permanent(
            id_of(state, card),
            self.frames.of(state, card),
            state.controller(card),
            None if piece is None else _place(piece.hex),
            self._id(state.host(card)),
            state.is_tapped(card),
            state.has_flag(card, COMMANDER),
            dict(state.details(card).counters),
            self._unit(piece) if piece is not None and piece.is_unit else None,
        )

    def _unit(self, unit: Piece) -> shapes.Unit:
        state, card = self.state, unit.entity
        is_own = unit.seat == self.seat
        traits = state.traits(card)
        return shapes.Unit(
            state.power(card),
            state.toughness(card),
            state.damage(card),
            names_in(traits.keywords, KEYWORD_NAMES) + sorted(set(traits.kit.keyword_names)),
            is_held_back(state, card),
            speed_of(state, card),
            unit.walked,
            unit.stride,
            unit.set_out,
            unit.arrives,
            self._id(state.foe(card)) if state.is_attacking(card) else None,
            least_blockers(state, card),
            self._id(unit.blocked) if is_own or state.is_blocking(card) else None,
            self._plan(unit) if is_own else None,
        )

    def _plan(self, unit: Piece) -> shapes.Plan:
        state, board = self.state, self.board
        around = [] if unit.hex == NOWHERE else [unit.hex, *neighbors(unit.hex, unit.seat)]
        foes = [each for at in around if (each := board.unit_at[at]) and each.seat != unit.seat]
        buildings = [each for at in around if (each := board.building_at[at])]
        near = [each.entity for each in foes]
        near += [each.entity for each in buildings if state.has_type(each.entity, PLANESWALKER)]
        near += [1 - unit.seat] if are_adjacent(board, unit.ref, 1 - unit.seat) else []
        blockable = [
            foe.entity
            for foe in (foes if self.world.clock.phase == BLOCKS else [])
            if not why_not_block(state, board, unit, foe)
        ]
        return shapes.Plan(
            route(state, board, unit),
            self._id(unit.target),
            [id_of(state, each) for each in near if can_attack(state, unit.entity, each)],
            [id_of(state, each) for each in blockable],
        )

    def _channelling(self, channel: Channel) -> shapes.Channelling:
        state, play = self.state, channel.play
        item = state.find(channel.ref)
        is_spell = item != NOBODY and not state.is_ability(item)
        targets = [self._id(ref) for slot in play.targets for ref in slot] if item != NOBODY else []
        return shapes.Channelling(
            self._id(channel.ref),
            self.frames.of(state, item if is_spell else state.recall(play.source)),
            play.controller,
            text_of_play(play) if play.modes or not is_spell else "",
            [each for each in targets if each is not None],
            _place(channel.hex),
            channel.began,
            channel.due,
            channel.question is not None,
        )

    def _question(self) -> shapes.Prompt | None:
        for channel in sorted(self.world.channels.questions_for(self.seat), key=lambda c: c.due):
            if channel.question is not None:
                return asked(channel.question, self.frames, channel.question_id(), channel.due)
        return None
