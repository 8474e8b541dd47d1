from apnap.engine.mechanics.amounts import X
from apnap.engine.mechanics.damage import DealDamage
from apnap.engine.mechanics.filters import IS_CREATURE, Among, Not
from apnap.engine.mechanics.flow import Sequence
from apnap.engine.mechanics.selectors import OPPONENTS, YOU, Targeted
from apnap.engine.state.abilities import (
    Activated,
    CastOption,
    Cost,
    ExtraCost,
    Mana,
    ManaAbility,
    Modal,
    Mode,
    Spell,
    SpendOnly,
    Target,
)
from apnap.engine.state.card import Card
from apnap.engine.state.choice import FIRST_CAST_OPTION
from apnap.engine.state.mana_cost import parse_mana
from apnap.engine.state.words import Number
from support.table import Table, basic, creature

A_CREATURE = Target(IS_CREATURE)
HURT_OPPONENT = DealDamage(Number(1), OPPONENTS)


def instant(cost, *extras, **spell):
    spell.setdefault("effect", HURT_OPPONENT)
    return Card("Trick", cost, ("instant",), abilities=(Spell(**spell), *extras))


def rock(*options, cost="", **more):
    ability = ManaAbility(Cost(cost, tap=True), Mana(options), **more)
    return Card("Rock", "{2}", ("artifact",), abilities=(ability,))


ZAP = instant("{R}", effect=DealDamage(Number(2), Targeted()), targets=(A_CREATURE,))


def tapped(table, cards):
    return [table.state.is_tapped(card) for card in cards]


def test_a_spell_is_offered_only_with_mana_and_a_target():
    table = Table()
    zap = table.put(ZAP, zone="hand")
    table.put(creature(2, 2, "hexproof"), seat=1)
    table.put(basic("Mountain"))
    assert not table.can_cast(zap)
    bear = table.put(creature(2, 2), seat=1)
    table.cast(zap)
    table.resolve()
    assert (table.zone(bear), table.zone(zap)) == ("graveyard", "graveyard")
    assert not table.can_cast(table.put(ZAP, zone="hand"))


def test_a_spell_whose_every_target_is_gone_does_nothing():
    table = Table()
    bear = table.put(creature(2, 2), seat=1)
    both = Sequence((DealDamage(Number(1), Targeted()), HURT_OPPONENT))
    table.cast(instant("{R}", effect=both, targets=(A_CREATURE,)))
    table.cast(ZAP)
    table.resolve()
    assert (table.zone(bear), table.lives()) == ("graveyard", [20, 20])


def test_another_target_needs_a_second_creature():
    table = Table()
    another = Target(Not(Among(Targeted(0))))
    spell = table.put(instant("{0}", targets=(A_CREATURE, another)), zone="hand")
    table.put(creature(2, 2))
    assert not table.can_cast(spell)
    table.put(creature(2, 2))
    assert table.can_cast(spell)


def test_interchangeable_cards_are_offered_once():
    table = Table()
    for _ in range(3):
        table.put(basic("Mountain"), zone="hand")
    table.put(basic("Island"), zone="hand")
    assert len(table.choice.values) == 3


def test_a_creature_that_is_already_targeted_is_told_from_its_twin():
    table = Table()
    bear = creature(3, 3)
    bears = [table.put(bear, seat=1) for _ in range(3)]
    table.cast(ZAP)
    table.cast(ZAP)
    assert table.choice.values == bears[:2]


def test_x_runs_up_to_what_can_be_paid():
    table = Table()
    for _ in range(4):
        table.put(basic("Mountain"))
    blaze = table.put(instant("{X}{R}", effect=DealDamage(X(), OPPONENTS)), zone="hand")
    table.cast(blaze)
    assert table.choice.values == [0, 1, 2, 3]
    table.answer(3)
    table.resolve()
    assert table.lives() == [20, 17]


def test_a_mode_without_targets_cannot_be_chosen():
    table = Table()
    modes = (
        Mode(DealDamage(Number(2), Targeted()), (A_CREATURE,)),
        Mode(HURT_OPPONENT),
        Mode(DealDamage(Number(3), YOU)),
    )
    table.cast(Card("Charm", "{R}", ("instant",), abilities=(Spell(modal=Modal(modes)),)))
    assert table.choice.values == [1, 2]
    table.answer(2)
    table.resolve()
    assert table.lives() == [17, 20]


def test_an_optional_cost_is_offered_only_if_it_can_be_paid():
    spell = instant("{R}", ExtraCost(Cost("{2}"), "kicker"))
    table = Table()
    table.cast(spell, mana="RR")
    assert table.choice.kind == "priority"
    table.cast(spell, True, mana="RR")
    assert table.state.pool_total(0) == 0


def test_an_alternative_cost_from_the_graveyard_exiles_the_spell():
    table = Table()
    again = CastOption("flashback", Cost("{G}"), exile_after=True, zones=("graveyard",))
    spell = table.put(instant("{R}", again), zone="graveyard")
    table.cast(spell, way=FIRST_CAST_OPTION, mana="G")
    table.resolve()
    assert (table.zone(spell), table.lives()) == ("exile", [20, 19])


def test_auto_mana_keeps_the_most_useful_source():
    table = Table()
    sources = [table.put(card) for card in (rock("W", "U", "R"), basic("Mountain"), rock("C"))]
    table.cast(table.put(instant("{1}{R}"), zone="hand"))
    assert tapped(table, sources) == [False, True, True]


def test_a_source_that_costs_mana_is_paid_for_first():
    table = Table()
    sources = [table.put(rock("WU", cost="{1}")), table.put(basic("Mountain"))]
    table.cast(table.put(instant("{W}{U}"), zone="hand"))
    assert tapped(table, sources) == [True, True]
    assert table.state.pool_total(0) == 0


def test_phyrexian_mana_costs_life_only_when_it_must():
    table = Table()
    table.put(basic("Mountain"))
    for lives in ([20, 20], [18, 20]):
        table.cast(table.put(instant("{R/P}"), zone="hand"))
        assert table.lives() == lives


def test_restricted_mana_pays_only_for_what_it_may():
    table = Table()
    table.put(rock("G", spend_only=SpendOnly(IS_CREATURE)))
    assert not table.can_cast(table.put(instant("{G}"), zone="hand"))
    table.cast(table.put(creature(1, 1, cost="{G}"), zone="hand"))
    assert table.state.pool_total(0) == 0


def test_a_source_cannot_tap_for_its_own_ability():
    table = Table()
    abilities = (ManaAbility(Cost(tap=True), Mana(("C",))), Activated(Cost("{1}", tap=True)))
    land = table.put(Card("Spire", types=("land",), abilities=abilities))
    assert not table.can_activate(land)
    table.put(basic("Mountain"))
    assert table.can_activate(land)


def test_ask_mana_asks_only_where_the_ways_leave_something_different():
    table = Table(mana="ask")
    mountains = [table.put(basic("Mountain")) for _ in range(2)]
    table.cast(table.put(instant("{1}"), zone="hand"))
    assert table.choice.kind == "priority"
    island = table.put(basic("Island"))
    table.cast(table.put(instant("{1}"), zone="hand"))
    assert (table.choice.kind, len(table.choice.values)) == ("pay_with", 2)
    table.answer(table.choice.values[1])
    assert tapped(table, [*mountains, island]) == [True, False, True]


def test_manual_mana_floats_until_the_step_ends():
    table = Table(mana="manual")
    table.activate_mana(table.put(rock("W", "U")), "U")
    assert table.state.pool(0) == parse_mana("U")
    table.go_to("begin_combat")
    assert table.state.pool_total(0) == 0


def test_one_land_a_turn():
    table = Table()
    table.put(basic("Island"), zone="hand")
    table.play_land(basic("Mountain"))
    assert len(table.choice.values) == 1
