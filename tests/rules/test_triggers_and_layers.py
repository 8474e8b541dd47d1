from apnap.engine.mechanics.amounts import Measured
from apnap.engine.mechanics.changes import Boost, Gain
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.damage import DealDamage
from apnap.engine.mechanics.establishing import Apply, Establish
from apnap.engine.mechanics.filters import IS_CREATURE, AllOf, Among, ControlledBy, HasStatus
from apnap.engine.mechanics.measures import LIFE, POWER
from apnap.engine.mechanics.patterns import Moves, On, StepBegins
from apnap.engine.mechanics.selectors import HOST, OPPONENTS, SOURCE, YOU, Every
from apnap.engine.state.abilities import FOREVER, Enchant, Spell, Target, Triggered
from apnap.engine.state.card import Card
from apnap.engine.state.flags import ENDING_NAMES
from apnap.engine.state.statics import Continuous
from apnap.engine.state.terms import NOBODY, STACK
from apnap.engine.state.words import ONE, Number
from support.table import Table, creature

ALL_CREATURES = Every(IS_CREATURE)
PING = DealDamage(ONE, OPPONENTS)


def sorcery(effect):
    return Card("Rite", "{0}", ("sorcery",), abilities=(Spell(effect=effect),))


def enchantment(*abilities, **fields):
    return Card("Omen", "{0}", ("enchantment",), abilities=abilities, **fields)


def dies(card):
    return Moves(card, ("battlefield",), ("graveyard",))


SWEEP = sorcery(DealDamage(Number(9), ALL_CREATURES))
ANTHEM = enchantment(Continuous(Every(AllOf((IS_CREATURE, ControlledBy(YOU)))), (Boost(ONE, ONE),)))


def test_creatures_that_die_together_see_each_other_die():
    table = Table()
    table.put(creature(1, 1, abilities=(Triggered(dies(IS_CREATURE), effect=PING),)))
    table.put(creature(1, 1))
    table.cast(SWEEP)
    table.resolve(0)
    assert table.lives() == [20, 18]


def test_one_or_more_triggers_once():
    table = Table()
    table.put(enchantment(Triggered(dies(IS_CREATURE), "batch", effect=PING)))
    table.put(creature(1, 1))
    table.put(creature(2, 2))
    table.cast(SWEEP)
    table.resolve()
    assert table.lives() == [20, 19]


def test_a_dead_source_is_read_as_it_last_was():
    table = Table()
    burst = DealDamage(Measured(POWER, SOURCE), OPPONENTS)
    ability = Triggered(dies(Among(SOURCE)), effect=burst)
    table.put(creature(1, 1, "lifelink", abilities=(ability,)), counters={"+1/+1": 2})
    table.put(ANTHEM)
    table.cast(SWEEP)
    table.resolve()
    assert table.lives() == [24, 16]


def test_the_active_players_triggers_go_on_the_stack_first():
    table = Table()
    for seat in (1, 0):
        table.put(enchantment(Triggered(StepBegins(("end",)), effect=PING)), seat)
    table.go_to("end")
    assert [table.state.controller(item) for item in table.state.cards(0, STACK)] == [0, 1]


def test_an_intervening_if_is_checked_twice():
    healthy = Compare(Measured(LIFE, YOU), ">=", Number(20))
    watcher = enchantment(Triggered(StepBegins(("end",)), effect=PING, condition=healthy))
    for life_before, life_after, opponents_life in ((20, 20, 19), (19, 20, 20), (20, 19, 20)):
        table = Table()
        table.put(watcher)
        table.set_life(0, life_before)
        table.go_to("end")
        table.set_life(0, life_after)
        table.resolve()
        assert table.lives()[1] == opponents_life


def test_a_delayed_trigger_fires_once():
    table = Table()
    table.cast(sorcery(Establish(Triggered(StepBegins(("end",)), effect=PING), FOREVER, ONE)))
    table.go_to("main1", turn=6)
    assert table.lives() == [20, 19]


def test_a_resolved_effect_keeps_to_the_objects_it_found_and_ends_at_cleanup():
    table = Table()
    early = table.put(creature(1, 1))
    table.cast(sorcery(Apply(ALL_CREATURES, (Boost(ONE, ONE), Gain(("flying",))))))
    table.resolve()
    late = table.put(creature(1, 1))
    assert (table.size(early), table.keywords(early)) == ((2, 2), {"flying"})
    assert table.size(late) == (1, 1)
    table.go_to("upkeep")
    assert (table.size(early), table.keywords(early)) == ((1, 1), set())


def test_a_static_effect_follows_what_it_reads():
    table = Table()
    table.put(enchantment(Continuous(Every(HasStatus(("attacking",))), (Boost(Number(2)),))))
    bear = table.put(creature(1, 1))
    table.attack(bear)
    assert table.size(bear) == (3, 1)
    table.go_to("main2")
    assert (table.size(bear), table.lives()) == ((1, 1), [20, 17])


def test_an_aura_goes_with_its_creature():
    table = Table()
    bear = table.put(creature(1, 1))
    growth = (Enchant(Target(IS_CREATURE)), Continuous(HOST, (Boost(ONE, ONE),)))
    aura = table.cast(enchantment(*growth, subtypes=("Aura",)))
    table.resolve()
    assert table.size(bear) == (2, 2)
    table.cast(SWEEP)
    table.resolve()
    assert table.zone(aura) == "graveyard"


def test_opposed_counters_cancel_and_a_keyword_counter_grants():
    table = Table()
    bear = table.put(creature(2, 2), counters={"+1/+1": 2, "-1/-1": 1, "flying": 1})
    table.cast(sorcery(PING))
    assert table.state.details(bear).counters == {"+1/+1": 1, "flying": 1}
    assert (table.size(bear), table.keywords(bear)) == ((3, 3), {"flying"})


def test_the_legend_rule_keeps_the_one_chosen():
    table = Table()
    hero = creature(1, 1, types=("legendary", "creature"))
    veteran = table.put(hero, counters={"+1/+1": 1})
    theirs = table.put(hero, seat=1)
    newcomer = table.cast(hero)
    table.resolve(veteran)
    zones = [table.zone(card) for card in (veteran, theirs, newcomer)]
    assert zones == ["battlefield", "battlefield", "graveyard"]


def test_players_who_lose_together_draw():
    table = Table()
    table.cast(sorcery(DealDamage(Number(20), Every(zones=("players",)))))
    table.resolve()
    assert (table.state.winner(), ENDING_NAMES[table.state.ending()]) == (NOBODY, "life")


def test_a_player_who_leaves_a_larger_game_takes_their_cards():
    table = Table(players=3)
    theirs = table.put(creature(1, 1), seat=1)
    table.set_life(1, 1)
    table.cast(sorcery(PING))
    table.go_to("main1")
    assert theirs not in table.state.permanents()
    assert table.state.active_player() == 2


def test_a_mandatory_loop_is_a_draw():
    table = Table()
    bear = table.put(creature(1, 1, "indestructible"))
    echo = Triggered(On(("damage",)), effect=DealDamage(ONE, ALL_CREATURES), immediate=True)
    table.put(enchantment(echo))
    table.cast(SWEEP)
    table.resolve()
    assert (table.zone(bear), ENDING_NAMES[table.state.ending()]) == ("battlefield", "loop")
