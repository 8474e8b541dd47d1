"""Copies (CR 707), changes of control (CR 613.1b), and Auras that lose their footing."""

from apnap.engine.mechanics.filters import IS_CREATURE, AllOf, HasStatus, IsSubtype
from apnap.engine.mechanics.life_totals import GainLife
from apnap.engine.mechanics.patterns import Moves
from apnap.engine.mechanics.rare.copying import EnterAsCopy
from apnap.engine.mechanics.selectors import Every
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.abilities import Enchant, Target, Triggered
from apnap.engine.state.card import Card
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import ONE
from support.inventions import artifact, instant
from support.table import Table, creature

ENTERS = Moves(destinations=("battlefield",))


def aura(wanted):
    return Card("Charm", "{0}", ("enchantment",), ("Aura",), abilities=(Enchant(Target(wanted)),))


def test_a_copy_takes_copiable_values_only_and_ends_with_the_object(forge_cards):
    table = Table(forge_cards)
    bird = table.put(creature(2, 2, "flying"), counters={"+1/+1": 1})
    table.cast("Giant Growth")
    table.resolve()
    clone = table.cast("Clone")
    table.resolve(bird)
    assert (table.size(bird), table.size(clone)) == ((6, 6), (2, 2))
    assert table.keywords(clone) == {"flying"}
    table.cast("Unsummon", clone)
    table.resolve()
    assert table.names(0, "hand") == ["Clone"]


def test_a_copy_of_a_copy_is_the_original(forge_cards):
    table = Table(forge_cards)
    original = table.put(creature(3, 4), seat=1)
    table.cast("Clone")
    table.resolve(original)
    table.cast("Cackling Counterpart")
    table.resolve()
    assert [table.size(card) for card in table.cards(0, "battlefield")] == [(3, 4)] * 2


def test_a_copied_spell_takes_a_new_target_and_leaves_no_card(forge_cards):
    table = Table(forge_cards)
    table.cast("Lightning Bolt", 1)
    table.cast("Twincast", seat=1)
    table.resolve_one()
    assert table.state.play(table.cards(0, "stack")[-1]) is not None
    table.resolve(0)
    assert (table.lives(), table.names(1, "graveyard")) == ([17, 17], ["Twincast"])


def test_control_follows_the_latest_effect_and_returns_as_each_ends(forge_cards):
    table = Table(forge_cards)
    bear = table.put(creature(2, 2))
    magic = table.put("Control Magic", seat=1, on=bear)
    assert table.cards(1, "battlefield") == [magic, bear]
    assert table.state.is_summoning_sick(bear)
    table.cast("Act of Treason")
    table.resolve()
    table.attack(bear)
    table.go_to("upkeep")
    assert (table.lives(), table.state.controller(bear)) == ([20, 18], 1)
    table.cast("Disenchant")
    table.resolve()
    assert table.state.controller(bear) == 0


def test_taking_the_aura_takes_what_it_controls(forge_cards):
    table = Table(forge_cards)
    bear = table.put(creature(2, 2))
    magic = table.put("Control Magic", seat=1, on=bear)
    table.cast("Confiscate", magic)
    table.resolve()
    assert table.cards(1, "battlefield") == []


def test_a_creature_that_changes_hands_leaves_combat_and_dies_to_its_owner(forge_cards):
    table = Table(forge_cards)
    bear = table.put(creature(2, 2))
    table.attack(bear)
    table.put("Control Magic", seat=1, on=bear)
    assert not table.state.is_attacking(bear)
    table.cast("Lightning Bolt", bear)
    table.resolve()
    assert bear in table.cards(0, "graveyard")


def test_an_aura_falls_off_when_its_host_stops_fitting():
    table = Table()
    bear = table.put(creature(2, 2), seat=1, tapped=True)
    nap = table.put(aura(AllOf((IS_CREATURE, HasStatus(("tapped",))))), on=bear)
    table.go_to("end")
    assert table.zone(nap) == "battlefield"
    table.go_to("upkeep")
    assert table.zone(nap) == "graveyard"


def test_a_spell_that_becomes_an_aura_with_nothing_to_enchant_never_enters():
    table = Table()
    table.put(aura(IS_CREATURE), zone="graveyard")
    table.put(artifact(Triggered(ENTERS, effect=GainLife(ONE))))
    mimicry = EnterAsCopy(Every(IsSubtype("Aura"), ("graveyard",)))
    mimic = table.cast(artifact(Replacement(ENTERS, mimicry, own=True)))
    table.resolve()
    assert (table.zone(mimic), table.lives()) == ("graveyard", [20, 20])


def test_a_card_that_fails_to_enter_as_a_copy_stays_itself():
    table = Table()
    table.put(aura(IS_CREATURE), zone="exile")
    mimicry = EnterAsCopy(Every(IsSubtype("Aura"), ("exile",)))
    table.put(artifact(Replacement(ENTERS, mimicry, own=True)), zone="graveyard")
    table.cast(instant(Move(Every(zones=("graveyard",)), "battlefield", ("graveyard",))))
    table.resolve()
    assert table.names(0, "graveyard") == ["Gadget", "Trick"]
