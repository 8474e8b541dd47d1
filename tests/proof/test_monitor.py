"""The monitor passes sound games, and catches a bug of each kind that is planted in a card."""

import random
from dataclasses import dataclass

import pytest

from apnap import Cards
from apnap.api.origins import Frozen, settings_for
from apnap.engine.mechanics.changes import Boost
from apnap.engine.mechanics.flow import Sequence
from apnap.engine.mechanics.life_totals import GainLife
from apnap.engine.mechanics.rare.perpetual import marked
from apnap.engine.mechanics.rare.restarting import RestartGame
from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.rules import casting, library
from apnap.engine.rules.arranging import open_at, place
from apnap.engine.state import flags, terms
from apnap.engine.state.abilities import Activated, Cost, Keyword
from apnap.engine.state.card import Card
from apnap.engine.state.inputs import NO_INPUTS
from apnap.engine.state.perpetual import Perpetual
from apnap.engine.state.state import new_state
from apnap.engine.state.statics import Continuous
from apnap.engine.state.words import HURTS, Amount, CostPart, Effect, Number
from apnap.proof.fuzzing import round_trips
from apnap.proof.fuzzing.fuzzing import Fuzzer
from apnap.proof.fuzzing.trial import play, random_chooser, shrink
from support.inventions import artifact, instant
from support.table import basic, creature

BEAR, FOREST = creature(2, 2), basic("Forest")


@dataclass(eq=False)
class Planted(Effect):
    bug: object

    def resolve(self, state, ctx):
        self.bug(state)


@dataclass(eq=False)
class NamedMutate(Keyword):
    def keyword(self):
        return "mutate"

    def stands_for(self):
        return ()


def position(hand, battlefield=()):
    zones = {
        terms.HAND: [*hand, FOREST, FOREST, FOREST, BEAR],
        terms.BATTLEFIELD: [*battlefield, FOREST, FOREST, BEAR],
        terms.LIBRARY: [FOREST, BEAR] * 6,
    }
    state = new_state(settings_for([[], []], "auto", "auto", 8), 0, 1)
    for seat in (0, 1):
        state.set_life(seat, 20)
        for zone, cards in zones.items():
            for card in cards:
                place(state, card, seat, zone, seat)
    open_at(state, 3, 0, terms.MAIN1)
    return Frozen(state)


def faults(origin, trips=tuple):
    return {play(origin, random_chooser(random.Random(seed)), trips).fault for seed in range(12)}


def lose_a_card(state):
    state.cease(state.top(0, terms.LIBRARY))


def conjure_a_card(state):
    state.create(BEAR, 0, terms.HAND, 0)


def swap_a_card(state):
    state.redefine(state.top(1, terms.LIBRARY), creature(9, 9))


def gain_life_in_silence(state):
    state.set_life(0, state.life(0) + 1)


def add_mana_in_silence(state):
    state.change_pool(0, 0, 1)


def forget_land_drops(state):
    player = state.active_player()
    state.add_to_tally(player, flags.LANDS_PLAYED, -state.tally(player, flags.LANDS_PLAYED))


def play_a_land_out_of_turn(state):
    player = 1 - state.active_player()
    casting.play_land(state, player, state.top(player, terms.LIBRARY))


def forget_summoning_sickness(state):
    player = state.active_player()
    token = state.create(BEAR, player, terms.PAST, flags.TOKEN)
    state.relocate(token, terms.BATTLEFIELD, player, 0, None)
    state.clear_flag(token, flags.SUMMONING_SICK)


def skip_state_based_actions(state):
    for card in state.permanents():
        state.mark_damage(card, 5)
    state.clear_chore(flags.CHECK_PERMANENTS)


def peek_and_shuffle_badly(state):
    card = state.first(1, terms.LIBRARY)
    state.show(card, 0)
    library.announce(state, library.SHUFFLE, terms.NOBODY, terms.NOBODY, 1)


def crash(state):
    raise KeyError("planted")


@pytest.mark.parametrize(
    ("bug", "fault"),
    [
        (lose_a_card, "cards 400.1"),
        (conjure_a_card, "cards 108.2"),
        (swap_a_card, "cards 108.3"),
        (gain_life_in_silence, "life 119.3"),
        (add_mana_in_silence, "mana 106.4"),
        (forget_land_drops, "lands 305.2"),
        (play_a_land_out_of_turn, "lands 305.3"),
        (forget_summoning_sickness, "timing 302.6"),
        (skip_state_based_actions, "pending 704.5g"),
        (peek_and_shuffle_badly, "secrets 401.2"),
        (crash, "crash in test_monitor.py, crash"),
    ],
)
def test_a_planted_bug_is_caught(bug, fault):
    assert fault in faults(position([instant(Planted(bug))] * 3))


@pytest.mark.parametrize(
    ("bug", "fault"),
    [
        (lambda state: None, ""),
        (lose_a_card, "cards 400.1"),
        (conjure_a_card, "cards 108.2"),
        (swap_a_card, "cards 400.1"),
    ],
)
def test_cards_are_still_counted_once_they_may_have_merged(bug, fault):
    origin = position([instant(Planted(bug), NamedMutate())] * 3)
    assert faults(origin) | {""} == {"", fault}


def test_a_perpetual_mark_does_not_hide_that_a_card_was_swapped():
    def swap(state):
        other = marked(creature(9, 9, name="Impostor"), (Perpetual(SOURCE, ()),))
        state.redefine(state.top(1, terms.LIBRARY), other)

    assert "cards 108.3" in faults(position([instant(Planted(swap))] * 3))


def test_the_same_games_are_sound_without_one():
    origin = position([instant(Planted(lambda state: None))] * 3)
    assert faults(origin, lambda: (round_trips.check_rewinding,)) == {""}


def test_the_books_start_afresh_with_a_restarted_game():
    restart = Sequence((GainLife(Number(3)), RestartGame(SOURCE)))
    ability = Activated(Cost(tap=True), effect=restart)
    origin = position([], [Card("Reset", "{20}", ("artifact",), abilities=(ability,))])
    assert faults(origin) == {""}


@dataclass(eq=False)
class HandSizeThatClaimsToBeSteady(Amount):
    def value(self, state, ctx):
        return state.count(0, terms.HAND)

    def reads(self):
        return NO_INPUTS


def test_a_stale_characteristic_is_caught():
    grows = Continuous(SOURCE, (Boost(HandSizeThatClaimsToBeSteady()),))
    card = Card("Sponge", "{1}", ("creature",), toughness=1, abilities=(grows,))
    assert "layers 613.5" in faults(position([], [card]))


@dataclass(eq=False)
class SpoilsItself(CostPart):
    def can_pay(self, state, ctx):
        return not ctx.notes.number("spoiled")

    def pay(self, state, ctx):
        ctx.notes = ctx.notes.with_number("spoiled", 1)

    def burden(self):
        return HURTS  # so that the engine sees no need to try it out


def test_an_option_that_cannot_be_finished_is_caught():
    cost = Cost(parts=(SpoilsItself(), SpoilsItself()))
    assert faults(position([], [artifact(Activated(cost))])) == {"dead end 601.2"}


def test_a_view_that_gives_away_a_hidden_card_is_caught():
    @dataclass(eq=False)
    class TopCardsSize(Amount):
        def value(self, state, ctx):
            return state.card(state.top(1, terms.LIBRARY)).power

    tells = Continuous(SOURCE, (Boost(TopCardsSize()),))
    card = Card("Telltale", "{1}", ("creature",), toughness=1, abilities=(tells,))
    assert "secrets 400.2" in faults(position([], [card]), lambda: (round_trips.check_view,))


def test_a_failure_shrinks_to_the_play_that_causes_it():
    def late_bug(state):
        if state.turn() > 5:
            gain_life_in_silence(state)

    origin = position([], [artifact(Activated(Cost(tap=True), effect=Planted(late_bug)))])
    failed = play(origin, random_chooser(random.Random(3)))
    short = shrink(origin, failed)
    assert len(failed.plays) > 5
    assert (short.fault, len(short.plays)) == ("life 119.3", 1)


def test_random_decks_of_the_starter_pool_are_sound():
    result = Fuzzer(Cards.starter(), seed=1, thoroughness=3).run(range(12))
    assert result["failures"] == []
    assert result["choices"] > 500


def test_random_decks_of_all_cards_are_sound(forge_cards):
    assert Fuzzer(forge_cards, seed=1).run(range(40))["failures"] == []
