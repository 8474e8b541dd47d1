"""Starting a game (CR 103), extra and skipped turns (CR 500.7), and the cleanup step (CR 514)."""

import pytest

from apnap.engine.mechanics.changes import Boost
from apnap.engine.mechanics.drawing import Draw
from apnap.engine.mechanics.establishing import Apply
from apnap.engine.mechanics.filters import IS_CREATURE
from apnap.engine.mechanics.flow import Sequence
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.selectors import OPPONENTS, Every
from apnap.engine.mechanics.turn_effects import SkipTurns, TakeExtraTurns
from apnap.engine.rules import timeline
from apnap.engine.rules.opening import deal
from apnap.engine.state.abilities import Triggered
from apnap.engine.state.card import Card
from apnap.engine.state.settings import AUTO_MANA, Settings
from apnap.engine.state.terms import NOBODY, STEP_NAMES
from apnap.engine.state.words import ONE
from support.inventions import artifact, instant
from support.table import FILLER, Table, creature

DECK = [Card(f"Card {number}", "{9}", ("sorcery",)) for number in range(20)]


class Opening(Table):
    def __init__(self, players=2, first=0):
        state = deal(Settings(players, True, AUTO_MANA, 500, 0), [DECK] * players, 1, first, True)
        state.is_journaling = True
        timeline.loop.run(state)
        self.timeline = timeline.Timeline(timeline.Origin(), state, None)

    def hand_sizes(self):
        return [len(self.cards(seat, "hand")) for seat in range(self.state.player_count)]

    def bottom(self, count):
        cards = []
        for _ in range(count):
            assert self.choice.kind == "bottom"
            cards.append(self.choice.values[-1])
            self.answer(cards[-1])
        return cards


@pytest.mark.parametrize("wish", ["Play first", "Draw first"])
def test_one_player_chooses_who_starts_before_seeing_a_hand(wish):
    table = Opening(first=NOBODY)
    chooser = table.choice.player
    assert (table.choice.kind, table.hand_sizes()) == ("play_or_draw", [0, 0])
    table.answer(wish)
    starter = chooser if wish == "Play first" else 1 - chooser
    assert table.choice.player == starter
    table.answer("Keep", "Keep")
    assert (table.state.turn(), table.state.active_player()) == (1, starter)


@pytest.mark.parametrize(("players", "first_hand"), [(2, 7), (3, 8)])
def test_the_starting_player_skips_a_draw_only_in_a_game_of_two(players, first_hand):
    table = Opening(players)
    table.answer(*["Keep"] * players)
    table.go_to("main1")
    assert table.hand_sizes()[0] == first_hand


def test_each_mulligan_draws_seven_and_puts_one_more_on_the_bottom():
    table = Opening()
    kept = table.cards(1, "hand")
    table.answer("Mulligan", "Keep")
    table.bottom(1)
    assert (table.choice.player, table.hand_sizes()) == (0, [6, 7])
    table.answer("Mulligan")
    assert table.hand_sizes() == [7, 7]
    buried = table.bottom(2)
    table.answer("Keep")
    assert (table.state.turn(), table.hand_sizes()) == (1, [5, 7])
    assert table.cards(1, "hand") == kept
    assert table.cards(0, "library")[:2] == buried[::-1]
    assert [table.state.seen_by(card) for card in table.cards(0, "library")[:3]] == [1, 1, 0]


def test_the_first_mulligan_is_free_in_a_larger_game():
    table = Opening(3)
    table.answer("Mulligan", "Keep", "Keep", "Keep")
    assert (table.state.turn(), table.hand_sizes()) == (1, [7, 7, 7])


def test_mulligans_stop_at_an_empty_hand():
    table = Opening()
    table.answer("Mulligan", "Keep")
    while table.choice.kind != "priority":
        table.answer("Mulligan" if table.choice.kind == "mulligan" else table.choice.values[0])
    assert (table.state.mulligans(0), table.hand_sizes()) == (7, [0, 7])


def next_turns(table, count):
    players = []
    for _ in range(count):
        table.go_to("upkeep")
        players.append(table.state.active_player())
    return players


def test_the_latest_extra_turn_is_taken_first_and_the_order_then_goes_on():
    table = Table(players=3)
    for seat in (0, 2):
        table.cast(instant(TakeExtraTurns()), seat=seat)
        table.resolve()
    assert next_turns(table, 4) == [2, 0, 1, 2]


def test_a_skipped_turn_may_be_an_extra_one():
    table = Table()
    table.cast(instant(Sequence((TakeExtraTurns(player=OPPONENTS), SkipTurns(player=OPPONENTS)))))
    assert next_turns(table, 2) == [1, 0]


def test_nobody_gets_priority_in_a_quiet_cleanup():
    table = Table()
    table.go_to("end")
    table.resolve_one()
    assert (table.state.turn(), STEP_NAMES[table.state.step()]) == (4, "upkeep")


def test_a_trigger_in_cleanup_gives_priority_and_another_cleanup():
    table = Table()
    bear = table.put(creature(2, 2))
    effect = Sequence((Draw(), Apply(Every(IS_CREATURE), (Boost(ONE),))))
    table.put(artifact(Triggered(On(("discard",)), per_turn=1, effect=effect)))
    for _ in range(8):
        table.put(FILLER, zone="hand")
    table.go_to("cleanup")
    table.resolve()
    assert (len(table.cards(0, "hand")), table.size(bear)) == (8, (3, 2))
    table.go_to("upkeep")
    assert (len(table.cards(0, "hand")), table.size(bear)) == (7, (2, 2))
