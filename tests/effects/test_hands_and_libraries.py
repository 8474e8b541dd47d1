"""Drawing, discarding, searching and looking, on real cards."""

import pytest

from support.table import basic, creature


def stack_library(table, *names, seat=0):
    """The first name ends up on top."""
    return [table.put(name, seat, "library") for name in reversed(names)][::-1]


def test_brainstorm_puts_two_back_in_a_secret_order(table):
    bolt, ritual, fog = stack_library(table, "Lightning Bolt", "Dark Ritual", "Fog")
    table.cast("Brainstorm")
    table.resolve(bolt, ritual, ritual)
    assert table.state.top_cards(0, 2) == [ritual, bolt]
    assert table.cards(0, "hand") == [fog]
    assert [table.state.seen_by(card) for card in (ritual, bolt)] == [0b01, 0b01]


def test_timetwister_shuffles_hands_and_graveyards_away_but_not_itself(table):
    table.put("Fog", 0, "graveyard")
    table.put("Fog", 1, "hand")
    table.cast("Timetwister")
    table.resolve()
    assert table.names(0, "graveyard") == ["Timetwister"]
    for seat in (0, 1):
        assert (len(table.cards(seat, "hand")), len(table.cards(seat, "library"))) == (7, 4)
        assert not any(table.state.seen_by(card) for card in table.cards(seat, "library"))


def test_recall_returns_as_many_as_were_discarded(table):
    fog, bolt = table.put("Fog", 0, "hand"), table.put("Lightning Bolt", 0, "graveyard")
    recall = table.cast("Recall", 2, mana="UUUUU")
    table.resolve(bolt)
    assert [table.zone(card) for card in (fog, bolt, recall)] == ["graveyard", "hand", "exile"]


def test_demonic_tutor_must_find_and_shows_nothing(table):
    (bolt,) = stack_library(table, "Lightning Bolt")
    table.cast("Demonic Tutor")
    table.resolve_one()
    assert len(table.choice.values) == 2  # the bolt or a filler
    table.answer(bolt)
    assert (table.zone(bolt), table.state.seen_by(bolt)) == ("hand", 0b01)


def test_land_tax_reveals_up_to_three_basics(table):
    plains, island, _ = stack_library(table, "Plains", "Island", "Swamp")
    table.put("Land Tax")
    table.put(basic("Forest"), 1)
    table.go_to("upkeep", turn=5)
    table.resolve(True, plains, island, None)
    assert table.cards(0, "hand") == [plains, island]
    assert table.state.seen_by(plains) == 0b11


def test_a_tutored_card_goes_on_top_after_the_shuffle(table):
    bolt = stack_library(table, "Fog", "Lightning Bolt")[1]
    table.cast("Mystical Tutor")
    table.resolve(bolt)
    assert (table.state.top_cards(0, 1), table.state.seen_by(bolt)) == ([bolt], 0b11)


def test_cultivate_splits_what_it_finds(table):
    forest, island = stack_library(table, "Forest", "Island")
    table.cast("Cultivate")
    table.resolve(forest, island, island)
    assert (table.zone(forest), table.zone(island)) == ("hand", "battlefield")
    assert table.state.is_tapped(island)


def test_path_to_exile_lets_the_victim_decline_the_search(table):
    (forest,) = stack_library(table, "Forest", seat=1)
    table.put(creature(2, 2), 1)
    table.cast("Path to Exile")
    table.resolve_one()
    assert (table.choice.player, table.choice.kind) == (1, "may")
    table.answer(False)
    assert table.state.top_cards(1, 1) == [forest]


def test_duress_takes_only_a_noncreature_nonland_card(table):
    bear, fog = table.put("Grizzly Bears", 1, "hand"), table.put("Fog", 1, "hand")
    table.cast("Duress")
    table.resolve()
    assert (table.zone(bear), table.zone(fog)) == ("hand", "graveyard")
    assert table.state.is_seen_by(bear, 0)


def test_mind_twist_and_wheel_of_fortune(table):
    for name in ("Fog", "Shock", "Opt"):
        table.put(name, 1, "hand")
    table.cast("Mind Twist", 2, 1, mana="BBB")
    table.resolve()
    assert len(table.cards(1, "hand")) == 1
    table.cast("Wheel of Fortune")
    table.resolve()
    assert (table.names(1, "hand"), len(table.cards(1, "graveyard"))) == (["Filler"] * 7, 3)


def test_discarding_an_artifact_spares_the_second_card(table):
    ring = stack_library(table, "Sol Ring", "Fog", "Shock")[0]
    table.cast("Thirst for Knowledge")
    table.resolve(True)
    assert (table.zone(ring), table.names(0, "hand")) == ("graveyard", ["Fog", "Shock"])


def test_preordain_scries_and_then_draws(table):
    fog, shock = stack_library(table, "Fog", "Shock")
    table.cast("Preordain")
    table.resolve(fog, None)
    assert (table.cards(0, "library")[0], table.cards(0, "hand")) == (fog, [shock])


def test_consider_surveils(table):
    fog, shock = stack_library(table, "Fog", "Shock")
    table.cast("Consider")
    table.resolve(fog)
    assert (table.zone(fog), table.zone(shock)) == ("graveyard", "hand")


def test_anticipate_orders_the_rest_on_the_bottom(table):
    fog, shock, opt = stack_library(table, "Fog", "Shock", "Opt")
    table.cast("Anticipate")
    table.resolve(shock, opt)
    assert (table.cards(0, "hand"), table.cards(0, "library")[:2]) == ([shock], [fog, opt])
    assert not any(table.state.is_seen_by(card, 1) for card in (fog, shock, opt))


def test_ponder_rearranges(table):
    fog, shock, opt = stack_library(table, "Fog", "Shock", "Opt")
    table.cast("Ponder")
    table.resolve(opt, shock, False)
    assert (table.cards(0, "hand"), table.state.top_cards(0, 2)) == ([opt], [shock, fog])


def test_treasure_hunt_digs_to_a_nonland_card(table):
    stack_library(table, "Forest", "Island", "Fog", "Swamp")
    table.cast("Treasure Hunt")
    table.resolve()
    assert sorted(table.names(0, "hand")) == ["Fog", "Forest", "Island"]


def test_milling_stops_at_the_end_of_the_library(table):
    table.put("Fog", 1, "library")
    for _ in range(2):
        table.cast("Glimpse the Unthinkable", 1)
        table.resolve()
    assert (len(table.cards(1, "graveyard")), table.state.is_over()) == (11, False)


@pytest.mark.parametrize(("takes_land", "size"), [(True, (3, 1)), (False, (4, 2))])
def test_ostrich_horse_grows_unless_a_milled_land_is_taken(table, takes_land, size):
    forest = stack_library(table, "Forest", "Fog", "Shock")[0]
    horse = table.cast("Ostrich-Horse")
    table.resolve(forest if takes_land else None)
    assert table.size(horse) == size


def test_who_passes_over_a_graveyard_must_search_the_library(table):
    """CR 701.23b."""
    table.put("Kazandu Blademaster", zone="graveyard")
    spell = table.cast("Tale of Momo")
    table.resolve(None)
    assert (table.zone(spell), table.names(0, "hand")) == ("graveyard", [])
