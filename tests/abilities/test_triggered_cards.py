from support.table import creature


def test_an_enters_trigger_sees_other_creatures_only(table):
    table.cast("Soul Warden")
    table.resolve()
    table.cast("Grizzly Bears")
    table.resolve()
    assert table.lives() == [21, 20]


def test_creatures_that_die_together_see_each_other_die(table):
    table.put("Zulaport Cutthroat")
    table.put(creature(2, 2))
    table.cast("Wrath of God")
    table.resolve_one()
    table.resolve(*[0] * (table.choice.kind == "trigger_order"))
    assert table.lives() == [22, 18]


def test_a_card_follows_itself_to_the_graveyard(table):
    bear = table.put(creature(2, 2))
    rancor = table.put("Rancor", on=bear)
    table.cast("Lightning Bolt", bear)
    table.resolve()
    assert table.zone(rancor) == "hand"


def test_sengir_vampire_grows_only_by_what_it_damaged(table):
    vampire = table.put("Sengir Vampire")
    bird, bystander = (table.put(creature(1, 1, "flying"), seat=1), table.put(creature(2, 2), 1))
    table.attack(vampire)
    table.block({bird: vampire})
    table.go_to("main2")
    table.cast("Lightning Bolt", bystander)
    table.resolve()
    assert table.size(vampire) == (5, 5)


def test_hypnotic_specter_makes_the_damaged_player_discard(table):
    specter, card = table.put("Hypnotic Specter"), table.put("Forest", seat=1, zone="hand")
    table.attack(specter)
    table.go_to("main2")
    assert table.zone(card) == "graveyard"


def test_spirit_link_triggers_once_for_all_the_damage(table):
    beast, blocker = table.put(creature(5, 5, "trample")), table.put(creature(0, 1), seat=1)
    table.put("Spirit Link", on=beast)
    table.attack(beast)
    table.block({blocker: beast})
    table.go_to("combat_damage", 1)
    assert len(table.cards(0, "stack")) == 1
    table.resolve()
    assert table.lives() == [25, 16]


def test_city_of_brass_hurts_when_tapped_for_a_spell(table):
    table.put("City of Brass")
    table.cast(table.put("Lightning Bolt", zone="hand"), 1)
    table.resolve()
    assert table.lives() == [19, 17]


def test_underworld_dreams_triggers_for_each_card(table):
    table.put("Underworld Dreams")
    table.cast("Ancestral Recall", 1)
    table.resolve()
    assert table.lives() == [20, 17]


def test_a_triggered_mana_ability_does_not_use_the_stack(table):
    forest = table.put("Forest")
    table.put("Wild Growth", on=forest)
    table.activate_mana(forest)
    assert (table.state.pool_total(0), table.cards(0, "stack")) == (2, [])


def test_only_the_second_spell_counts(table):
    clarion = table.put("Clarion Spirit")
    for _ in range(3):
        table.cast("Shock", 1)
        table.resolve()
    assert len(set(table.cards(0, "battlefield")) - {clarion}) == 1


def test_heroic_needs_the_creature_to_be_targeted(table):
    hero, other = table.put("Wingsteed Rider"), table.put(creature(2, 2))
    for target in (other, hero):
        table.cast("Giant Growth", target)
        table.resolve()
    assert table.state.counters(hero, "+1/+1") == 1


def test_an_illusion_is_sacrificed_when_targeted(table):
    bear = table.put("Phantasmal Bear")
    table.cast("Giant Growth")
    table.resolve()
    assert table.zone(bear) == "graveyard"


def test_a_state_trigger_fires_once(table):
    serpent, island = table.put("Sea Serpent"), table.put("Island")
    table.cast("Stone Rain")
    table.resolve_one()
    assert (table.zone(island), len(table.cards(0, "stack"))) == ("graveyard", 1)
    table.resolve()
    assert table.zone(serpent) == "graveyard"


def test_a_delayed_trigger_returns_what_was_exiled(table):
    bear = table.put(creature(2, 2), seat=1)
    table.cast("Flickerwisp")
    table.resolve()
    assert table.zone(bear) == "exile"
    table.go_to("end")
    table.resolve()
    assert table.zone(bear) == "battlefield"


def test_mana_drain_pays_out_in_the_next_main_phase(table):
    table.cast("Hill Giant")
    table.cast("Mana Drain", seat=1)
    table.resolve()
    table.go_to("main1")
    table.resolve()
    assert table.state.pool_total(1) == 4


def test_the_next_turns_upkeep_is_not_this_one(table):
    table.go_to("upkeep")
    table.activate(table.put("Mishra's Bauble"), 1)
    table.resolve()
    assert not table.cards(0, "hand")
    table.go_to("upkeep")
    table.resolve()
    assert len(table.cards(0, "hand")) == 1


def test_a_reflexive_trigger_targets_after_the_payment(table):
    giant = table.put(creature(3, 3), seat=1)
    table.cast("Sparktongue Dragon", mana="RRRRRRRR")
    table.resolve(True, giant)
    assert table.zone(giant) == "graveyard"


def test_an_aura_finds_itself_after_its_host_dies(table):
    bear = table.put(creature(2, 2))
    destiny = table.put("Angelic Destiny", on=bear)
    table.cast("Murder")
    table.resolve()
    assert table.zone(destiny) == "hand"


def test_a_saga_tells_each_chapter_and_is_then_sacrificed(table):
    saga = table.cast("History of Benalia")
    table.resolve()
    assert table.names(0, "battlefield").count("Knight Token") == 1
    table.go_to("main1", turn=5)
    table.resolve()
    table.go_to("main1", turn=7)
    assert table.zone(saga) == "battlefield"
    table.resolve()
    assert table.zone(saga) == "graveyard"
    assert [table.size(knight) for knight in table.cards(0, "battlefield")] == [(4, 3)] * 2
