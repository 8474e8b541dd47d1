"""Moving, destroying, sacrificing and creating permanents, on real cards."""

from support.table import Table, basic, creature


def test_swords_to_plowshares_uses_the_last_known_power(table):
    bear = table.put(creature(2, 2), 1, counters={"+1/+1": 3})
    table.cast("Swords to Plowshares")
    table.resolve()
    assert (table.zone(bear), table.lives()) == ("exile", [20, 25])


def test_balance_evens_lands_then_hands_then_creatures(table):
    forest, island = table.put(basic("Forest"), 1), table.put(basic("Island"), 1)
    table.put(basic("Plains"))
    fog, bear = table.put("Fog", 0, "hand"), table.put(creature(2, 2), 1)
    table.cast("Balance")
    table.resolve(forest)
    assert [table.zone(card) for card in (forest, fog, bear)] == ["graveyard"] * 3
    assert table.zone(island) == "battlefield"


def test_each_player_chooses_before_anything_is_sacrificed(table):
    mine = table.put(creature(1, 1))
    table.put(creature(2, 2), 1)
    theirs = table.put(creature(3, 3), 1)
    table.cast("Innocent Blood")
    table.resolve_one()
    assert (table.choice.player, table.zone(mine)) == (1, "battlefield")
    table.answer(theirs)
    assert (table.zone(mine), table.zone(theirs)) == ("graveyard", "graveyard")


def test_wrath_of_god_allows_no_regeneration(table):
    wisp, god = table.put("Will-o'-the-Wisp"), table.put(creature(1, 1, "indestructible"))
    table.activate(wisp, mana="B")
    table.resolve()
    table.cast("Wrath of God")
    table.resolve()
    assert (table.zone(wisp), table.zone(god)) == ("graveyard", "battlefield")


def test_an_exiled_creature_returns_without_using_the_stack(table):
    bear = table.put(creature(2, 2), 1)
    priest = table.cast("Banisher Priest")
    table.resolve()
    assert table.zone(bear) == "exile"
    table.cast("Lightning Bolt", priest)
    table.resolve_one()
    assert table.cards(1, "battlefield") == [bear]


def test_nothing_is_exiled_until_an_event_that_has_already_happened(table):
    bear = table.put(creature(2, 2), 1)
    before = table.state.ref(bear)
    priest = table.cast("Banisher Priest")
    table.resolve_one()
    table.cast("Lightning Bolt", priest)
    table.resolve()
    assert table.state.ref(bear) == before


def test_cloudshift_returns_a_new_object(table):
    bear = table.put(creature(2, 2), tapped=True, counters={"+1/+1": 1})
    table.cast("Cloudshift")
    table.resolve()
    assert (table.zone(bear), table.size(bear)) == ("battlefield", (2, 2))


def test_reanimate_takes_an_opponents_creature(table):
    bear = table.put("Grizzly Bears", 1, "graveyard")
    table.cast("Reanimate")
    table.resolve()
    assert (table.cards(0, "battlefield"), table.lives()) == ([bear], [18, 20])


def test_a_zenith_shuffles_itself_away(table):
    zenith = table.cast("White Sun's Zenith", 2, mana="WWWWW")
    table.resolve()
    assert (table.zone(zenith), table.names(0, "battlefield")) == ("library", ["Cat Token"] * 2)


def test_chaos_orb_usually_destroys_what_it_is_aimed_at(forge_cards):
    hits = 0
    for seed in range(40):
        table = Table(forge_cards)
        orb, bear = table.put("Chaos Orb"), table.put(creature(2, 2), 1)
        table.state.seed_random(seed)
        table.activate(orb, mana="C")
        table.resolve()
        assert table.zone(orb) == "graveyard"
        hits += table.zone(bear) == "graveyard"
    assert 24 <= hits < 40
    assert "random model" in forge_cards.definition("Chaos Orb").limits[0]


def test_beast_within_pays_the_victim(table):
    table.put(basic("Forest"), 1)
    table.cast("Beast Within")
    table.resolve()
    assert [table.size(card) for card in table.cards(1, "battlefield")] == [(3, 3)]


def test_a_token_can_take_its_size_from_the_effect(table):
    table.cast("Slime Molding", 4, mana="GGGGG")
    table.resolve()
    assert [table.size(card) for card in table.cards(0, "battlefield")] == [(4, 4)]


def test_kiki_jiki_makes_a_hasty_copy_for_one_turn(table):
    kiki, bear = table.put("Kiki-Jiki, Mirror Breaker"), table.put("Grizzly Bears")
    table.activate(kiki)
    table.resolve()
    copy = table.cards(0, "battlefield")[-1]
    assert (table.size(copy), table.keywords(copy)) == ((2, 2), {"haste"})
    table.go_to("upkeep")
    assert table.cards(0, "battlefield") == [kiki, bear]


def test_tokens_can_enter_attacking(table):
    table.attack(table.put("Geist of Saint Traft"))
    table.go_to("main2")
    assert (table.lives(), len(table.cards(0, "battlefield"))) == ([20, 14], 1)


def test_amass_grows_one_army(table):
    for _ in range(2):
        table.cast("Relentless Advance")
        table.resolve()
    assert [table.size(card) for card in table.cards(0, "battlefield")] == [(6, 6)]


def test_a_new_role_replaces_the_old_one(table):
    bear = table.put(creature(2, 2))
    for _ in range(2):
        table.cast("Monstrous Rage")
        table.resolve()
    table.go_to("upkeep")
    assert (table.size(bear), len(table.cards(0, "battlefield"))) == ((3, 3), 2)
