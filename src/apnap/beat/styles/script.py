"""What all styles share: when they look at the match, and how they play their cards."""

import functools
from dataclasses import replace

from apnap.beat.commands import NONE, Command
from apnap.beat.seats import Seat
from apnap.beat.shapes import Offer, SeatView
from apnap.beat.styles.field import Field, Fighter
from apnap.beat.world.clock import BEAT, INPUT_DELAY
from apnap.beat.world.hexes import NEXUS, distance, every_hex, is_nexus
from apnap.core.errors import Illegal

_PAUSE = BEAT // 32  # between two plays
_SECOND_LOOK = BEAT * 3 // 8  # after the beat begins, when most units have arrived


class Script:
    """A style says where its units go, and what they attack. It keeps the proposed blocks."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self._next_look = _PAUSE
        self._answered = NONE

    def act(self) -> None:
        """Call it before every tick."""
        seat = self.seat
        if seat.is_asked() and seat.tick % _PAUSE == 0:
            question = seat.view().question
            if question is not None and question.id != self._answered:
                self._answered = question.id
                seat.send(Command("answer", question=question.id, option=question.suggested))
        if seat.tick >= self._next_look:
            self._look(seat.view())

    def _look(self, view: SeatView) -> None:
        tick, timing, field = self.seat.tick, view.timing, Field(view)
        last_word = timing.reveal - 2 * INPUT_DELAY
        if timing.phase != "open":
            self.watch(field)
        elif tick >= last_word:
            self.choose_attacks(field)
        else:
            self.march(field)
        times = [timing.began + _SECOND_LOOK, last_word, timing.reveal + _PAUSE, timing.tricks + 1]
        if (timing.phase == "open" or field.has_combat()) and self._play_best(field):
            times.append(tick + _PAUSE)
        times += [each.due + 1 for each in view.stack if each.seat == view.seat]
        self._next_look = min(each for each in [*times, timing.end + _PAUSE] if each > tick)

    def _play_best(self, field: Field) -> bool:
        timing = field.view.timing
        deadline = timing.reveal if timing.phase == "open" else timing.end
        for offer in sorted(field.view.offers, key=lambda each: -each.advice):
            if self.wants(field, offer) and self.seat.tick + INPUT_DELAY + offer.ticks < deadline:
                place = self._place_for(field, offer)
                command = Command("play", card=offer.card, verb=offer.verb, way=offer.way)
                try:
                    self.seat.send(self._completed(replace(command, hex=place, auto_pay=True)))
                except Illegal:
                    continue
                return True
        return False

    def _completed(self, command: Command) -> Command:
        while (draft := self.seat.draft(command)).question is not None:
            command = replace(command, answers=(*draft.answers, draft.question.suggested))
        return replace(command, answers=tuple(draft.answers))

    def _place_for(self, field: Field, offer: Offer) -> int:
        """Buildings reach towards the opponent. Units appear at the front, or at home."""
        if offer.needs_place is None:
            return NONE
        is_unit = offer.needs_place == "unit"
        taken = {each.hex for each in field.view.permanents if (each.unit is not None) == is_unit}
        free = [place for place in field.view.territory if place not in taken]
        if is_unit and not self.is_advancing(field):
            return min(free, key=_posts(field.nexus).index, default=NONE)
        return min(free, key=lambda place: distance(place, field.their_home), default=NONE)

    # For styles to use

    def attack(self, fighter: Fighter, target: int) -> None:
        if fighter.plan.target != target:
            self.seat.send(Command("attack", unit=fighter.id, target=target))

    def hold(self, fighter: Fighter) -> None:
        if fighter.plan.target is not None or fighter.plan.route:
            self.seat.send(Command("hold", unit=fighter.id))

    def guard(self, field: Field, guards: list[Fighter]) -> None:
        """Fill the hexes around the Nexus, and then those in front of them."""
        taken = {foe.hex for foe in field.theirs.values()}
        posts = [place for place in _posts(field.nexus) if place not in taken][: len(guards)]
        vacant = [post for post in posts if all(each.hex != post for each in guards)]
        for fighter in guards:
            if fighter.hex in posts:
                self.hold(fighter)
            elif vacant:
                post = min(vacant, key=lambda place: distance(place, fighter.hex))
                vacant.remove(post)
                self.seat.send(Command("move", unit=fighter.id, hex=post))

    # For styles to define

    def is_advancing(self, field: Field) -> bool:
        raise NotImplementedError

    def choose_attacks(self, field: Field) -> None:
        """Just before the reveal."""
        raise NotImplementedError

    def wants(self, field: Field, offer: Offer) -> bool:
        return offer.advice > 0

    def march(self, field: Field) -> None:
        """In open play."""
        is_advancing = self.is_advancing(field)
        for fighter in field.mine:
            if is_advancing and fighter.is_warlike:
                self.attack(fighter, field.their_nexus)
        self.guard(field, [each for each in field.mine if not (is_advancing and each.is_warlike)])

    def watch(self, field: Field) -> None:
        """After the reveal. A blind style learns nothing from it."""


@functools.cache
def _posts(seat: int) -> list[int]:
    """Every hex, from the nearest to home, and of those from the front."""
    places = [place for place in every_hex(seat) if not is_nexus(place)]
    return sorted(places, key=lambda at: (distance(at, NEXUS[seat]), distance(at, NEXUS[1 - seat])))
