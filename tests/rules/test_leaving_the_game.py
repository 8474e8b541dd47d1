"""How games end, and what a player who leaves a larger one leaves behind (CR 104, 800.4)."""

import pytest

from apnap.engine.mechanics.changes import Boost
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.drawing import Draw
from apnap.engine.mechanics.establishing import Apply, Establish
from apnap.engine.mechanics.filters import IS_CREATURE, Among
from apnap.engine.mechanics.flow import May, Sequence
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import Instead
from apnap.engine.mechanics.selectors import YOU, Every
from apnap.engine.mechanics.tokens import CreateTokens
from apnap.engine.mechanics.turn_effects import LoseGame, WinGame
from apnap.engine.state.abilities import Duration
from apnap.engine.state.flags import ENDING_NAMES
from apnap.engine.state.statics import Replacement
from apnap.engine.state.terms import NOBODY
from apnap.engine.state.words import ONE, Number
from support.inventions import artifact, instant
from support.table import Table, creature


def outcome(table):
    assert table.state.is_over()
    assert table.choice is None
    return table.state.winner(), ENDING_NAMES[table.state.ending()]


def knock_out(table, seat):
    table.set_life(seat, 0)
    table.cast(instant(Draw()), seat=table.choice.player)
    table.resolve()


def test_nothing_is_asked_once_the_game_is_won():
    table = Table()
    table.cast(instant(Sequence((WinGame(), May(Draw())))))
    table.resolve()
    assert outcome(table) == (0, "effect")


def test_a_player_who_has_left_is_asked_nothing():
    table = Table(players=3)
    meddling = Establish(Replacement(On(("draw",)), Instead(), optional=True))
    table.cast(instant(Sequence((meddling, LoseGame()))))
    table.resolve()
    table.cast(instant(Draw()), seat=1)
    table.resolve()
    assert (table.choice.kind, table.choice.player) == ("priority", 1)


def test_a_player_loses_as_soon_as_nothing_prevents_it():
    table = Table()
    table.cast(instant(Establish(Rule("cant_lose", Among(YOU)))))
    table.resolve()
    knock_out(table, 0)
    table.go_to("end")
    table.go_to("main1")
    assert (outcome(table), table.state.turn()) == ((1, "life"), 3)


def test_a_loss_that_is_replaced_for_ever_is_a_draw():
    table = Table()
    table.put(artifact(Replacement(On(("lose_game",)), Instead(PutCounters("charge")))))
    knock_out(table, 0)
    assert outcome(table) == (NOBODY, "loop")


def test_the_turn_limit_is_a_draw_after_that_turn():
    table = Table()
    table.state.settings.turn_limit = 4
    table.go_to("end", turn=4)
    table.go_to("upkeep")
    assert (outcome(table), table.state.turn()) == ((NOBODY, "turn_limit"), 4)


def test_the_object_limit_is_a_draw_that_can_be_undone():
    table = Table()
    table.cast(instant(CreateTokens((creature(1, 1),), Number(1_000_000))))
    table.pass_priority()
    table.timeline.choose(table.choice, 0)
    assert outcome(table) == (NOBODY, "object_limit")
    table.timeline.undo()
    assert (table.choice.player, table.state.permanents()) == (1, [])


def test_what_a_leaver_exiled_until_it_left_comes_back(forge_cards):
    table = Table(forge_cards, players=3)
    bear = table.put(creature(2, 2), seat=1)
    table.cast("Banishing Light")
    table.resolve()
    assert table.zone(bear) == "exile"
    knock_out(table, 0)
    assert table.cards(1, "battlefield") == [bear]


def test_what_would_go_back_to_a_leaver_is_exiled(forge_cards):
    table = Table(forge_cards, players=3)
    bear = table.put(creature(2, 2), seat=2, zone="graveyard")
    table.cast("Reanimate")
    table.resolve()
    table.go_to("main1")
    table.cast("Act of Treason", seat=1)
    table.resolve()
    knock_out(table, 0)
    assert table.cards(1, "battlefield") == [bear]
    table.go_to("upkeep")
    assert table.zone(bear) == "exile"


@pytest.mark.parametrize("until", ["your_next_turn", "your_next_upkeep", "end_of_your_next_turn"])
def test_a_leavers_effect_lasts_until_their_turn_would_have_begun(until):
    table = Table(players=3)
    bear = table.put(creature(2, 2), seat=1)
    table.cast(instant(Apply(Every(IS_CREATURE), (Boost(ONE),), Duration(until))))
    table.resolve()
    knock_out(table, 0)
    table.go_to("end", turn=5)
    assert table.size(bear) == (3, 2)
    table.go_to("upkeep")
    assert (table.state.active_player(), table.size(bear)) == (1, (2, 2))
