"""Every legal play can be reached, and one that cannot be finished is reversed (CR 733)."""

from dataclasses import dataclass

from apnap.engine.mechanics.amounts import X
from apnap.engine.mechanics.conditions import During
from apnap.engine.mechanics.cost_parts import PayLife, PayWith
from apnap.engine.mechanics.damage import DealDamage
from apnap.engine.mechanics.filters import IS_CREATURE, AllOf, Has, IsType
from apnap.engine.mechanics.life_totals import GainLife
from apnap.engine.mechanics.measures import POWER
from apnap.engine.mechanics.selectors import SOURCE, Targeted
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.abilities import (
    Activated,
    Cost,
    ExtraCost,
    Mana,
    ManaAbility,
    Modal,
    Mode,
    Target,
)
from apnap.engine.state.card import Card
from apnap.engine.state.choice import CAST_SPELL, action, card_of
from apnap.engine.state.digest import digest
from apnap.engine.state.terms import STEP_NAMES
from apnap.engine.state.words import NOTHING, ONE, CostPart, Number
from support.inventions import artifact, instant
from support.table import Table, basic, creature

AN_ARTIFACT = IsType(("artifact",))
MOX = artifact(ManaAbility(Cost(tap=True), Mana(("G",))))
PETAL = artifact(ManaAbility(Cost(tap=True, parts=(PayWith("sacrifice"),)), Mana(("G",))))


@dataclass(eq=False)
class AnArtifactToAimAtOthers(CostPart):
    """A cost that hangs on the target, so that the cast can fail after it was rightly offered."""

    def can_pay(self, state, ctx):
        has_artifact = any(AN_ARTIFACT.matches(state, ctx, each) for each in state.permanents())
        return has_artifact or ctx.targets != ((1,),)

    def pay(self, state, ctx):
        return


TINKER = instant(
    GainLife(ONE),
    ExtraCost(Cost(parts=(AnArtifactToAimAtOthers(),))),
    cost="{G}",
    targets=(Target(zones=("players",)),),
)


def begin_casting(table, card):
    table.timeline.choose(table.choice, table.choice.values.index(action(CAST_SPELL, card, 0)))


def test_a_cast_that_cannot_be_paid_for_is_reversed_and_withdrawn():
    table = Table()
    petal = table.put(PETAL)
    tinker = table.put(TINKER, zone="hand")
    before = digest(table.state)
    begin_casting(table, tinker)
    table.answer(1)
    assert (table.choice.player, table.can_cast(tinker)) == (0, False)
    assert (table.zone(tinker), table.zone(petal)) == ("hand", "battlefield")
    table.state.set_withdrawn(())
    assert digest(table.state) == before


def test_a_withdrawn_cast_is_offered_again_when_something_has_happened():
    table = Table()
    table.put(PETAL)
    tinker = table.put(TINKER, zone="hand")
    begin_casting(table, tinker)
    table.answer(1)
    table.play_land(basic("Forest"))
    table.cast(tinker, 1)
    table.resolve()
    assert table.lives() == [21, 20]


def test_a_reversal_does_not_bring_the_true_cards_into_a_redrawn_game():
    def hand_after_reversal(held, buried):
        table = Table(library=0)
        table.put(PETAL)
        table.put(held, 1, "hand")
        table.put(buried, 1, "library")
        begin_casting(table, table.put(TINKER, zone="hand"))
        table.timeline.resample(0, 5)
        redrawn = table.names(1, "hand")
        table.answer(1)
        assert table.state.withdrawn()
        assert table.names(1, "hand") == redrawn
        return redrawn

    assert hand_after_reversal(MOX, basic("Island")) == hand_after_reversal(basic("Island"), MOX)


def test_mana_is_not_taken_from_what_the_cost_must_tap():
    table = Table()
    mox, forest = table.put(MOX), table.put(basic("Forest"))
    cost = Cost("{G}", parts=(PayWith("tap", AN_ARTIFACT),))
    table.activate(table.put(creature(1, 1, abilities=(Activated(cost, effect=GainLife(ONE)),))))
    assert table.state.is_tapped(mox)
    assert table.state.is_tapped(forest)


def test_a_source_that_taps_itself_cannot_also_be_the_one_that_it_taps():
    table = Table()
    cost = Cost(tap=True, parts=(PayWith("tap", IS_CREATURE),))
    keeper = table.put(creature(1, 1, abilities=(Activated(cost, effect=GainLife(ONE)),)))
    assert not table.can_activate(keeper)
    table.put(creature(1, 1))
    assert table.can_activate(keeper)


def test_mana_is_planned_again_when_one_source_rules_out_another():
    table = Table()
    dear = artifact(ManaAbility(Cost(tap=True, parts=(PayLife(Number(2)),)), Mana(("G",))))
    for card in (dear, dear, PETAL):
        table.put(card)
    table.set_life(0, 3)
    table.cast(table.put(instant(NOTHING, cost="{2}"), zone="hand"))
    assert (table.lives(), len(table.cards(0, "battlefield"))) == ([1, 20], 2)


def test_a_mode_is_offered_if_some_x_gives_it_a_target():
    table = Table()
    bear = table.put(creature(2, 2), seat=1)
    small = Target(AllOf((IS_CREATURE, Has(POWER, "<=", X()))))
    modes = Modal((Mode(GainLife(X())), Mode(DealDamage(X(), Targeted()), (small,))))
    table.cast(instant(NOTHING, cost="{X}", modal=modes), 1, 2, mana="GGG")
    table.resolve()
    assert table.zone(bear) == "graveyard"


def test_a_player_is_stopped_for_in_the_step_where_their_mana_becomes_usable():
    table = Table()
    table.put(artifact(ManaAbility(Cost(tap=True), Mana(("G",)), condition=During(("end",)))), 1)
    table.put(instant(NOTHING, cost="{G}"), 1, "hand")
    table.state.settings.stops_everywhere = False
    table.pass_priority()
    assert (table.state.turn(), STEP_NAMES[table.state.step()]) == (3, "end")


def test_permanents_that_exiled_different_cards_are_told_apart():
    table = Table()
    exile = Activated(Cost(), targets=(Target(IS_CREATURE),), effect=Move(Targeted(), "exile"))
    vault = artifact(exile, Activated(Cost(), effect=Move(SOURCE, "hand")))
    first, second = table.put(vault), table.put(vault)
    table.put(creature(2, 2))
    table.activate(first)
    table.resolve()
    table.go_to("upkeep")
    table.give_priority(0)
    assert table.can_activate(first, 1)
    assert table.can_activate(second, 1)


def test_the_order_of_ways_to_pay_says_nothing_of_the_hand():
    def sources_offered(color):
        table = Table(mana="ask")
        table.put(basic("Forest"))
        table.put(basic("Island"))
        table.put(Card("Secret", color, ("sorcery",)), zone="hand")
        table.cast(table.put(instant(NOTHING, cost="{1}"), zone="hand"))
        return [card_of(value) for value in table.choice.values]

    assert sources_offered("{G}") == sources_offered("{U}")


def test_the_largest_x_on_offer_can_be_paid_from_a_vast_pool():
    table = Table()
    table.state.change_pool(0, 0, 5000)
    table.cast(table.put(instant(GainLife(X()), cost="{X}"), zone="hand"))
    while table.choice.kind != "priority":
        table.answer(table.choice.values[-1])
    table.resolve()
    assert table.lives()[0] > 1000
