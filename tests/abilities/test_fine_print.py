"""Cards whose scripts leave out a point that the rules settle."""

import pytest

from apnap.engine.state.choice import WITHOUT_PAYING
from support.table import basic, creature

GROWTH = """Name:Growth
    ManaCost:G
    Types:Sorcery
    A:SP$ PutCounter | ValidTgts$ Creature | CounterType$ P1P1 | CounterNum$ 1"""
RAISING = """Name:Raising
    ManaCost:B
    Types:Sorcery
    A:SP$ ChangeZone | ValidTgts$ Creature | Origin$ Graveyard | Destination$ Battlefield"""
WARDING = """Name:Warding
    Types:Enchantment
    S:Mode$ CantPutCounter | ValidCard$ Creature | CounterType$ M1M1"""
RAISING_GROWN = RAISING + " | WithCountersType$ P1P1"


def test_what_was_attached_to_a_creature_is_known_once_it_has_died(table):
    ooze, victim = table.put("Corrosive Ooze"), table.put(creature(0, 1), 1)
    sword, spare = table.put("Bonesplitter", 1, on=victim), table.put("Short Sword", 1)
    table.attack(ooze)
    table.block({victim: ooze})
    table.go_to("main2")
    assert [table.zone(each) for each in (victim, sword, spare)] == [
        "graveyard",
        "graveyard",
        "battlefield",
    ]


def test_a_land_of_each_basic_type_may_be_anyones(table):
    lands = [table.put(basic("Forest")), table.put(basic("Swamp"), 1)]
    table.cast("Sundering Titan")
    table.resolve()
    assert [table.zone(each) for each in lands] == ["graveyard"] * 2


def test_a_card_is_foretold_while_it_waits_in_exile(table):
    god, card = table.put("Alrund, God of the Cosmos"), table.put("Scorn Effigy", zone="hand")
    table.put("Scorn Effigy", zone="exile")
    table.activate(card, mana="CC")
    assert (table.zone(card), table.size(god)) == ("exile", (2, 2))


def test_casting_a_copy_is_not_playing_a_card(table):
    table.put("Prosper, Tome-Bound")
    card = table.put("Divination", zone="graveyard")
    table.cast("Mizzix's Mastery")
    table.resolve_one()
    table.answer(next(each for each in table.choice.values if each > card))
    table.resolve()
    assert len(table.cards(0, "hand")) == 2
    assert table.names(0, "battlefield") == ["Prosper, Tome-Bound"]


def test_a_card_replaces_its_own_entry_from_wherever_it_is(table):
    raised = table.put("Primeval Spawn", zone="graveyard")
    table.cast(RAISING)
    table.resolve()
    paid_for = table.cast("Primeval Spawn")
    table.resolve()
    assert (table.zone(raised), table.zone(paid_for)) == ("exile", "battlefield")


@pytest.mark.parametrize(
    ("beside", "counters"), [("Plains", 2), ("Hardened Scales", 3), ("Humility", 1)]
)
def test_a_creature_adds_to_the_counters_that_it_enters_with(table, beside, counters):
    table.put(beside)
    dog = table.put("Mowu, Loyal Companion", zone="graveyard")
    table.cast(RAISING_GROWN)
    table.resolve(*[0] * (beside == "Hardened Scales"))
    assert table.state.counters(dog, "+1/+1") == counters


def test_it_adds_once_to_those_that_it_gets_later_and_to_nobody_elses(table):
    dog, other = table.put("Mowu, Loyal Companion"), table.put(creature(1, 1))
    for each in (dog, other):
        table.cast(GROWTH, each)
        table.resolve()
    assert [table.state.counters(each, "+1/+1") for each in (dog, other)] == [2, 1]


@pytest.mark.parametrize(("first", "counters"), [(0, 1), (1, 0)])
def test_an_amount_that_is_replaced_by_none_is_not_added_to(table, first, counters):
    table.put("Hardened Scales")
    table.put("Vorinclex, Monstrous Raider", 1)
    bear = table.put(creature(2, 2))
    table.cast(GROWTH, bear)
    table.resolve(first)
    assert table.state.counters(bear, "+1/+1") == counters


def test_a_counter_that_cannot_be_put_is_not_moved(table):
    table.put("Blightbeetle", 1)
    bear = table.put(creature(2, 2))
    store = table.put("The Ozolith", counters={"+1/+1": 2, "trample": 1})
    table.go_to("begin_combat", bear)
    table.resolve(True)
    held = [[table.state.counters(c, kind) for kind in ("+1/+1", "trample")] for c in (store, bear)]
    assert held == [[2, 0], [0, 1]]


def test_a_counter_that_cannot_be_put_pays_no_cost(table):
    druid = table.put("Devoted Druid", tapped=True)
    assert table.can_activate(druid)
    table.put(WARDING)
    assert not table.can_activate(druid)


def test_one_player_picks_a_card_from_each_graveyard(table):
    cards = [table.put(name, seat, "graveyard") for seat in (0, 1) for name in ("Opt", "Shock")]
    table.cast("Summon: Esper Valigarmanda")
    table.resolve(cards[0], cards[3])
    assert [table.zone(each) for each in cards] == ["exile", "graveyard", "graveyard", "exile"]


@pytest.mark.parametrize("times", [1, 2])
def test_each_permission_for_one_card_lets_one_be_cast(table, times):
    cards = [table.put(creature(1, 1, name=name), zone="graveyard") for name in "ABC"]
    idol = table.cast("Idol of Endurance")
    table.resolve()
    for _ in range(times):
        table.cast("Burst of Energy")
        table.resolve()
        table.activate(idol, mana="WW")
        table.resolve()
    for card in cards[:times]:
        table.cast(card, way=WITHOUT_PAYING)
        if table.choice.kind != "priority":
            table.answer(0)
        table.resolve()
    assert not table.can_cast(cards[2], WITHOUT_PAYING)
    assert [table.zone(each) for each in cards[:times]] == ["battlefield"] * times


def test_a_spell_has_the_type_that_its_permission_gives_as_it_is_cast(table):
    table.put("Edgar Markov")
    tomb, card = table.put("Tarrian's Journal"), table.put(creature(1, 1), zone="graveyard")
    table.activate(tomb, index=1, mana="CC")
    table.resolve()
    table.go_to("main1", turn=5)
    table.activate(tomb)
    table.resolve()
    table.cast(card, mana="GG")
    table.resolve()
    assert "Vampire Token" in table.names(0, "battlefield")
    assert table.state.traits(card).has_subtype("Vampire")
    assert table.state.counters(card, "finality") == 1


def test_what_is_chosen_and_then_exiled_is_returned_by_the_linked_ability(table):
    bear = table.put(creature(2, 2))
    crab = table.cast("Wormfang Crab")
    table.resolve()
    assert table.zone(bear) == "exile"
    table.cast("Unsummon")
    table.resolve()
    assert (table.zone(crab), table.zone(bear)) == ("hand", "battlefield")


def test_the_exiled_card_is_each_card_that_a_doubled_trigger_exiled(table):
    table.put("Elesh Norn, Mother of Machines")
    victims = [table.put(creature(2, 2, name=name), 1) for name in "AB"]
    journey = table.cast("Journey to Nowhere")
    table.resolve(*victims)
    assert [table.zone(each) for each in victims] == ["exile"] * 2
    table.cast("Disenchant")
    table.resolve()
    assert [table.zone(each) for each in (journey, *victims)] == ["graveyard", *["battlefield"] * 2]


@pytest.mark.parametrize("has_host", [True, False])
def test_a_card_that_returns_as_an_aura_needs_something_to_enchant(table, has_host):
    lion = table.put("Bronzehide Lion")
    host = table.put(creature(0, 9)) if has_host else None
    table.cast("Lightning Bolt", lion)
    table.resolve()
    assert table.zone(lion) == ("battlefield" if has_host else "graveyard")
    assert table.state.traits(lion).has_subtype("Aura") == has_host
    assert not has_host or table.state.host(lion) == table.state.ref(host)
