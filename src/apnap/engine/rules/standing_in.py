"""Paying mana with objects, as convoke, delve and waterbending allow (CR 702.51, 702.66)."""

from typing import final

from mypy_extensions import i64

from apnap.engine.rules.asking import UNANSWERED, ask_entity, catch_up, recorded_answer
from apnap.engine.rules.life import can_pay_life
from apnap.engine.rules.mana_abilities import can_pay_besides_mana
from apnap.engine.rules.mana_solver import Source, solve
from apnap.engine.rules.mana_sources import sources_for
from apnap.engine.rules.pricing import as_payable
from apnap.engine.rules.twins import distinct
from apnap.engine.state.abilities import Cost
from apnap.engine.state.context import PROMISED, SET_ASIDE, Context
from apnap.engine.state.easing import Relief
from apnap.engine.state.mana_cost import ManaCost, count_in, mana_of, one_of, total_of
from apnap.engine.state.state import State
from apnap.engine.state.terms import COLORLESS, NOBODY
from apnap.engine.state.words import NO_BURDEN
from apnap.engine.state.yields import Yield


def free_candidates(state: State, play: Context, relief: Relief, tapped: i64) -> list[int]:
    """Those that are not already to pay some other part of the cost."""
    taken = play.notes.refs_of(SET_ASIDE) + play.notes.refs_of(relief.note())
    return [
        card
        for card in relief.candidates(state, play)
        if state.ref(card) not in taken and (card != tapped or not relief.bars_mana())
    ]


def set_aside(state: State, play: Context, relief: Relief, cards: list[int]) -> None:
    refs = tuple([state.ref(card) for card in cards])
    notes = play.notes
    for name in (relief.note(), SET_ASIDE if relief.bars_mana() else PROMISED):
        notes = notes.with_refs(name, notes.refs_of(name) + refs)
    play.notes = notes


@final
class StandIns:
    """The objects that may pay for one play. `tapped` is its source, if that must pay {T}."""

    def __init__(
        self, state: State, play: Context, costs: list[Cost], tapped: i64, freedom: i64
    ) -> None:
        self._state = state
        self._play = play
        self._costs = costs
        self._tapped = tapped
        self._freedom = freedom
        self.parts: list[Relief] = []
        for cost in costs:
            for part in cost.easings:
                if isinstance(part, Relief) and part.stands_in():
                    if all(part.kind() != other.kind() for other in self.parts):  # CR 702.51d
                        self.parts.append(part)

    def can_cover(self, mana: ManaCost) -> bool:
        for way in mana.plain_ways():
            if self._can_cover(way, self.parts):
                return True
        return False

    def choose(self, mana: ManaCost) -> ManaCost:
        """Ask for the objects one at a time, and return what is left to pay in mana."""
        ways = mana.plain_ways()
        for index in range(len(self.parts)):
            relief = self.parts[index]
            set_aside(self._state, self._play, relief, [])
            while self._room(relief) > 0:
                card = self._ask_for_one(ways, self.parts[index:])
                if card == NOBODY:
                    break
                ways = self._after(ways, relief, card)
                set_aside(self._state, self._play, relief, [card])
        return one_of(ways)

    def _ask_for_one(self, ways: list[ManaCost], parts: list[Relief]) -> i64:
        state = self._state
        play = self._play
        catch_up(state)
        answer = recorded_answer(state)
        if answer != UNANSWERED:
            return answer
        relief = parts[0]
        cards = distinct(state, play, free_candidates(state, play, relief, self._tapped))
        options = [card for card in cards if self._would_help(ways, parts, card)]
        may_stop = any(self._can_cover(way, parts[1:]) for way in ways)
        if len(options) > 1 and not may_stop and self._is_needed(ways, parts, options[0]):
            options = options[:1]  # the order of those that must all be taken is no choice
        return ask_entity(state, play, play.controller, relief.kind(), options, may_stop)

    def _is_needed(self, ways: list[ManaCost], parts: list[Relief], card: i64) -> bool:
        play = self._play
        notes = play.notes
        play.notes = notes.with_refs(SET_ASIDE, (*notes.refs_of(SET_ASIDE), self._state.ref(card)))
        is_needed = not any(self._can_cover(way, parts) for way in ways)
        play.notes = notes
        return is_needed and not self._state.kit(card).mana

    def _would_help(self, ways: list[ManaCost], parts: list[Relief], card: i64) -> bool:
        state = self._state
        play = self._play
        notes = play.notes
        set_aside(state, play, parts[0], [card])
        is_viable = all(can_pay_besides_mana(state, play, cost) for cost in self._costs) and any(
            self._can_cover(way, parts) for way in self._after(ways, parts[0], card)
        )
        play.notes = notes
        return is_viable

    def _room(self, relief: Relief) -> i64:
        play = self._play
        return relief.limit(self._state, play) - len(play.notes.refs_of(relief.note()))

    def _after(self, ways: list[ManaCost], relief: Relief, card: i64) -> list[ManaCost]:
        """What may be left when the object has paid one symbol."""
        colors = relief.colors_paid(self._state, card)
        left = []
        for way in ways:
            for color in range(COLORLESS):
                if colors >> color & 1 and count_in(way.pips, color):
                    left.append(ManaCost(way.generic, way.pips - mana_of(color, 1), way.life))
            if way.generic > 0:
                left.append(way.with_generic(way.generic - 1))
        return one_of(left).plain_ways() if len(left) > 1 else left

    def _can_cover(self, way: ManaCost, parts: list[Relief]) -> bool:
        state = self._state
        play = self._play
        if not can_pay_life(state, play.controller, way.life, play):
            return False
        sources = sources_for(state, play.controller, play, self._tapped)
        if self._freedom:
            way = as_payable(self._at_best(way, parts, sources), self._freedom)
        else:
            for relief in parts:
                self._add_sources(sources, relief, way)
        return way.least == 0 or solve(sources, way.pips, way.generic) is not None

    def _add_sources(self, sources: list[Source], relief: Relief, way: ManaCost) -> None:
        """Objects that make no mana come first, in case only so many may stand in."""
        state = self._state
        room = self._room(relief)
        cards = free_candidates(state, self._play, relief, self._tapped)
        makers = [card for card in cards if _source_of(sources, card) is not None]
        for card in [card for card in cards if card not in makers] + makers:
            if room <= 0:
                return
            room -= 1
            colors = relief.colors_paid(state, card) & way.pip_types
            kinds = [mana_of(color, 1) for color in range(COLORLESS) if colors >> color & 1]
            yields = [Yield(0, mana, NO_BURDEN) for mana in kinds or [0]]
            for each in yields:
                each.amount = 1
                each.is_restricted = True
            source = _source_of(sources, card)
            if source is None:
                sources.append(Source(card, yields, 0))
            else:
                source.yields = source.yields + yields

    def _at_best(self, way: ManaCost, parts: list[Relief], sources: list[Source]) -> ManaCost:
        """Where any mana pays any symbol, an object that makes none should simply stand in."""
        used: list[int] = []
        for relief in parts:
            room = self._room(relief)
            for card in free_candidates(self._state, self._play, relief, self._tapped):
                left = self._after([way], relief, card)
                if room > 0 and left and card not in used and _source_of(sources, card) is None:
                    way = left[0]
                    for other in left:
                        if total_of(other.pips) < total_of(way.pips):
                            way = other
                    used.append(card)
                    room -= 1
        return way


def _source_of(sources: list[Source], card: i64) -> Source | None:
    for source in sources:
        if source.card == card:
            return source
    return None
