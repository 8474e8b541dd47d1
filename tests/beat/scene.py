"""A match with nothing in it but what a test puts there."""

import functools
from dataclasses import replace

from apnap.api.cards import Cards
from apnap.beat.armies import Army, army_of, starter_deck
from apnap.beat.commands import Command
from apnap.beat.fielding import field
from apnap.beat.match import Logged, Match
from apnap.beat.views import draft_of, view_of
from apnap.beat.world.hexes import COORDINATES, NOWHERE, hex_at
from apnap.engine.rules.commanders import make_commander
from apnap.engine.state.card import Card
from apnap.engine.state.terms import BATTLEFIELD, HAND, LIBRARY

# Around the Nexus of seat 1, which stands at (5, 0). GATE and FLANK are next to it and each other.
GATE, FLANK, OTHER_FLANK, REAR = (4, 0), (5, -1), (4, 1), (6, 0)


def creature(power, toughness, *keywords, name="Beast", cost="{0}", abilities=()):
    size = {"power": power, "toughness": toughness}
    return Card(name, cost, ("creature",), keywords=keywords, abilities=abilities, **size)


def card_named(card):
    return card if isinstance(card, Card) else field(_pool(), card).card


_pool = functools.cache(Cards.starter)


@functools.cache
def starters():
    return tuple(army_of(starter_deck(name)) for name in ("dawn_host", "wild_hunt"))


class Scene:
    """Units are known by their ids. It begins one tick into the first beat, with empty hands."""

    def __init__(self, library="Forest"):
        army = Army("Test", (), (card_named(library),) * 15)
        self.match = Match([army, army], 1)
        self.world = self.match.world
        self.state, self.clock = self.world.state, self.world.clock
        for seat in (0, 1):
            for card in self.state.cards(seat, HAND):
                self.state.relocate(card, LIBRARY, seat, 0, None)
        self.match.step()

    def put(self, seat, card, at=None, is_new=False, is_commander=False):
        entity = self.state.create(card_named(card), seat, HAND, 0)
        if is_commander:
            make_commander(self.state, entity)
        self.state.relocate(entity, BATTLEFIELD, seat, 0, None)
        if not is_new:
            self.state.backdate(entity)
        self.world.channels.settle(seat, NOWHERE if at is None else hex_at(*at))
        return self.state.ref(entity)

    def give(self, seat, card, *lands):
        for land in lands:
            self.put(seat, land)
        entity = self.state.create(card_named(card), seat, HAND, 0)
        self.state.forget_facts()
        self.world.channels.settle()
        return self.state.ref(entity)

    def send(self, seat, command):
        """Run a tick with it. Returns why it was refused, or ""."""
        self.match.schedule(Logged(self.match.tick, seat, command))
        return "".join(refusal.reason for refusal in self.match.step())

    def order(self, seat, kind, unit, target=-1):
        return self.send(seat, Command(kind, unit=unit, target=target))

    def move(self, seat, unit, to):
        return self.send(seat, Command("move", unit=unit, hex=hex_at(*to)))

    def play(self, seat, card, *answers, verb="cast", at=None, auto_pay=True):
        command = Command("play", card=card, verb=verb, answers=answers, auto_pay=auto_pay)
        return self.send(seat, command if at is None else replace(command, hex=hex_at(*at)))

    def draft(self, seat, card, *answers, verb="cast"):
        return draft_of(self.match, seat, Command("play", card=card, verb=verb, answers=answers))

    def answer(self, seat, label):
        question = self.view(seat).question
        option = next(each for each in question.options if label in each.label)
        return self.send(seat, Command("answer", question=question.id, option=option.answer))

    def wait(self, ticks):
        for _ in range(ticks):
            self.match.step()

    def until(self, moment, offset=1):
        """Run to a moment of this beat, which may move. With an `offset` of 1, its tick is run."""
        while self.match.tick < getattr(self.clock, moment) + offset and not self.match.ending:
            self.match.step()

    def fight(self):
        """To just before the cleanup."""
        self.until("end", -1)

    def next_beat(self):
        self.until("end", 0)
        self.match.step()

    def view(self, seat=0):
        return view_of(self.match, seat)

    def find(self, wanted, seat=0):
        return next((each for each in self.view(seat).permanents if each.id == wanted), None)

    def named(self, name):
        return [each for each in self.view().permanents if each.face.startswith(name)]

    def where(self, unit):
        return COORDINATES[self.find(unit).hex]

    def life(self):
        return [side.life for side in self.view().sides]

    def duel(self, attacker, *blockers):
        """Seat 0 attacks the Nexus, and seat 1 blocks. Returns the ids, then any refusals."""
        first = self.put(0, attacker, GATE)
        others = [self.put(1, *each) for each in zip(blockers, (FLANK, OTHER_FLANK), strict=False)]
        assert self.order(0, "attack", first, 1) == ""
        self.until("reveal")
        refusals = [self.order(1, "block", each, first) for each in others]
        return first, *others, "".join(refusals)
