"""A table to set a position on and play it by meaning, for tests of rules and cards.

    table = Table(forge_cards)
    bear = table.put(creature(2, 2), seat=1)
    table.cast("Lightning Bolt", bear)      # puts it in hand, adds its mana, and answers "bear"
    table.resolve()
    assert table.zone(bear) == "graveyard"

A card is a real card's name, a `Card`, or the text of an invented Forge script. Every choice is
also checked to undo, and to redo in a clone, to the same digest.
"""

from apnap.engine.rules import timeline
from apnap.engine.rules.arranging import open_at, place
from apnap.engine.rules.counters import set_counters
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.mana_pool import change_pool
from apnap.engine.state import choice as shapes
from apnap.engine.state.card import Card
from apnap.engine.state.digest import digest
from apnap.engine.state.event import EVERY_EVENT
from apnap.engine.state.flags import RELAYER, SUMMONING_SICK, TAPPED
from apnap.engine.state.keywords import KEYWORD_NAMES
from apnap.engine.state.mana_cost import mana_of, parse_mana
from apnap.engine.state.settings import MANA_MODE_NAMES, Settings
from apnap.engine.state.state import new_state
from apnap.engine.state.terms import (
    COLORLESS,
    NOBODY,
    STACK,
    STEP_NAMES,
    ZONE_NAMES,
    names_in,
    zone_named,
)
from apnap.formats.forge.translate.card import Translator

FILLER = Card("Filler", types=("land",))


def creature(power, toughness, *keywords, name="Critter", cost="{1}{G}", **fields):
    fields.setdefault("types", ("creature",))
    return Card(name, cost, power=power, toughness=toughness, keywords=keywords, **fields)


def basic(subtype):
    return Card(subtype, types=("basic", "land"), subtypes=(subtype,))


class Table:
    """It is seat 0's first main phase of turn 3, and every priority is offered."""

    def __init__(self, cards=None, *, players=2, mana="auto", library=10, step="main1", active=0):
        self._cards = cards
        settings = Settings(players, True, MANA_MODE_NAMES.index(mana), 500, EVERY_EVENT)
        state = new_state(settings, 0, seed=1)
        for seat in range(players):
            state.set_life(seat, 20)
            for _ in range(library):
                place(state, FILLER, seat, zone_named("library"), seat)
        open_at(state, 3, active, STEP_NAMES.index(step))
        state.is_journaling = True
        self.timeline = timeline.Timeline(timeline.Origin(), state, None)
        self.edited()

    @property
    def state(self):
        return self.timeline.state

    @property
    def choice(self):
        return self.state.choice

    # Setting up, at any priority

    def definition(self, card):
        if isinstance(card, Card):
            return card
        if "\n" in card:
            return Translator().card("\n".join(line.strip() for line in card.splitlines()))
        return self._cards.definition(card)

    def put(self, card, seat=0, zone="battlefield", *, tapped=False, sick=False, on=None, **more):
        """Returns the new object. `on` is its host, and `counters` a dict. Nothing triggers."""
        state = self.state
        definition = self.definition(card)
        flags = (TAPPED if tapped else 0) | (SUMMONING_SICK if sick else 0)
        entity = place(state, definition, seat, zone_named(zone), seat, flags)
        counters = more.pop("counters", {})
        assert not more
        if definition.loyalty and zone == "battlefield":
            counters = {"loyalty": definition.loyalty} | counters
        for kind, count in counters.items():
            set_counters(state, entity, kind, count)
        if on is not None:
            state.set_host(entity, state.ref(on))
        self.edited()
        return entity

    def add_mana(self, letters, seat=0):
        change_pool(self.state, seat, parse_mana(letters), 1)
        self.edited()

    def set_life(self, seat, life):
        self.state.set_life(seat, life)
        self.edited()

    def edited(self):
        """Call this after changing `state` directly."""
        state = self.state
        assert not state.is_mid_step, f"a {state.choice.kind} choice is waiting"
        state.add_chore(RELAYER)
        refresh(state)
        timeline.loop.return_to(state, state.mark(), [], ())

    # Playing

    def cast(self, card, *answers, seat=0, way=0, mana=None):
        """Cast an object that is there, or else a new card from hand with its mana provided.

        `mana` is added to the pool in place of the card's cost. Returns the object.
        """
        self.give_priority(seat)
        if not isinstance(card, int):
            card = self.put(card, seat, "hand")
            if mana is None:
                cost = self.state.traits(card).cost.mana_cost.plain_ways()[0]
                change_pool(self.state, seat, cost.pips + mana_of(COLORLESS, cost.generic), 1)
                self.edited()
        self._act(shapes.CAST_SPELL, card, way, seat, mana, answers)
        return card

    def play_land(self, card, *answers, seat=0):
        card = card if isinstance(card, int) else self.put(card, seat, "hand")
        self._act(shapes.PLAY, card, 0, seat, None, answers)
        return card

    def activate(self, card, *answers, index=0, seat=0, mana=None):
        self._act(shapes.ACTIVATE_ABILITY, card, index, seat, mana, answers)

    def activate_mana(self, card, *answers, index=0, seat=0, mana=None):
        """Needs `Table(mana="manual")` unless the ability's cost takes a decision."""
        self._act(shapes.ACTIVATE_MANA, card, index, seat, mana, answers)

    def _act(self, verb, card, index, seat, mana, answers):
        self.give_priority(seat)
        if mana:
            self.add_mana(mana, seat)
        self._choose_value(shapes.action(verb, card, index))
        assert not self.state.withdrawn(), "the action had to be reversed"
        self.answer(*answers)

    def can_cast(self, card, way=0):
        return shapes.action(shapes.CAST_SPELL, card, way) in self.choice.values

    def can_activate(self, card, index=0):
        return shapes.action(shapes.ACTIVATE_ABILITY, card, index) in self.choice.values

    def answer(self, *answers):
        """Each is an object or seat, None for none, a bool, a number, mana (`"GG"`) or a word.

        A mode or other listed item may be given by index. A choice with one option is not asked.
        """
        for given in answers:
            choice = self.choice
            assert choice.kind != "priority", f"nothing asked for the answer {given!r}"
            if given is None:
                self._choose_value(NOBODY)
            elif isinstance(given, str):
                is_mana = choice.shape == shapes.MANA
                self._choose_value(parse_mana(given) if is_mana else choice.items.index(given))
            else:
                self._choose_value(int(given))

    def _choose_value(self, value):
        choice = self.choice
        assert value in choice.values, f"{choice.kind}: {value} is not among {choice.values}"
        index = choice.values.index(value)
        before = digest(self.state)
        twin = self.timeline.clone()
        self.timeline.choose(choice, index)
        twin.choose(choice, index)
        assert digest(twin.state) == digest(self.state)
        twin.undo()
        assert digest(twin.state) == before

    def give_priority(self, seat):
        while self.choice.player != seat:
            self.pass_priority()

    def pass_priority(self):
        assert self.choice.kind == "priority", f"a {self.choice.kind} choice is waiting"
        self._choose_value(shapes.PASS)

    def resolve_one(self, *answers):
        for _ in range(self.state.players_left() - self.state.passes()):
            self.pass_priority()
        self.answer(*answers)

    def resolve(self, *answers):
        """Pass until the stack is empty, giving the answers as they are asked for."""
        self._run_until(lambda: not self.state.count(0, STACK), answers)

    def go_to(self, step, *answers, turn=None):
        """Pass to the first priority of the next such step. Nothing attacks or blocks."""
        start = (self.state.turn(), self.state.step())

        def is_there():
            now = (self.state.turn(), self.state.step())
            return now != start and STEP_NAMES[now[1]] == step and turn in (None, now[0])

        self._run_until(is_there, answers)

    def attack(self, *attackers, at=None):
        """Go on to declare these attackers, and stop at the next choice."""
        self._pass_until("declare_attackers")
        while self.choice.kind == "attack":
            foe = self.state.next_player(self.choice.player) if at is None else at
            self._choose_value(foe if self.choice.subject in attackers else NOBODY)
        assert all(self.state.is_attacking(card) for card in attackers)

    def block(self, blocks):
        """Go on to declare `{blocker: attacker}`, and stop at the next choice."""
        self._pass_until("declare_blockers")
        while self.choice.kind == "block":
            self._choose_value(blocks.get(self.choice.subject, NOBODY))
        assert all(self.state.is_blocking(card) for card in blocks)

    def _pass_until(self, step):
        while self.choice.kind == "priority" and STEP_NAMES[self.state.step()] != step:
            self.pass_priority()

    def _run_until(self, is_done, answers):
        answers = list(answers)
        while self.choice is not None and not (self.choice.kind == "priority" and is_done()):
            if self.choice.kind == "priority":
                self.pass_priority()
            elif self.choice.kind in ("attack", "block"):
                self._choose_value(self.choice.values[0])
            else:
                assert answers, f"no answer for {self.choice.kind}: {self.choice.values}"
                self.answer(answers.pop(0))
        assert not answers, f"nothing asked for {answers}"

    # Looking

    def zone(self, card):
        return ZONE_NAMES[self.state.zone(card)]

    def cards(self, seat, zone):
        return self.state.cards(seat, zone_named(zone))

    def names(self, seat, zone):
        return [self.state.traits(card).name for card in self.cards(seat, zone)]

    def size(self, card):
        return self.state.power(card), self.state.toughness(card)

    def keywords(self, card):
        traits = self.state.traits(card)
        return {*names_in(traits.keywords, KEYWORD_NAMES), *traits.kit.keyword_names}

    def lives(self):
        return [self.state.life(seat) for seat in range(self.state.player_count)]
