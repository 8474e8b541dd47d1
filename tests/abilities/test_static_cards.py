from support.table import creature


def test_crusade_helps_every_white_creature(table):
    table.put("Crusade")
    lions, bears = table.put("Savannah Lions", seat=1), table.put("Grizzly Bears")
    assert (table.size(lions), table.size(bears)) == ((3, 2), (2, 2))


def test_control_magic_lasts_as_long_as_the_aura(table):
    bear = table.put(creature(2, 2), seat=1)
    table.cast("Control Magic")
    table.resolve()
    assert table.state.controller(bear) == 0
    table.cast("Disenchant")
    table.resolve()
    assert table.state.controller(bear) == 1


def test_preacher_keeps_the_creature_while_it_stays_tapped(table):
    preacher, bear = table.put("Preacher"), table.put(creature(2, 2), seat=1)
    table.activate(preacher)
    table.resolve()
    table.go_to("main1", False, turn=5)
    assert table.state.controller(bear) == 0
    table.go_to("main1", True, turn=7)
    assert table.state.controller(bear) == 1


def test_a_threatened_creature_attacks_and_goes_home(table):
    bear = table.put(creature(2, 2), seat=1, tapped=True)
    table.cast("Act of Treason")
    table.resolve()
    table.attack(bear)
    table.go_to("upkeep")
    assert (table.lives(), table.state.controller(bear)) == ([20, 18], 1)


def test_control_is_exchanged(table):
    mine, theirs = table.put(creature(1, 1)), table.put(creature(5, 5), seat=1)
    table.cast("Switcheroo")
    table.resolve(*[mine] * (table.choice.kind == "target"))
    assert (table.state.controller(mine), table.state.controller(theirs)) == (1, 0)


def test_blood_moon_replaces_a_lands_abilities(table):
    factory = table.put("Mishra's Factory")
    table.put("Blood Moon")
    traits = table.state.traits(factory)
    assert (traits.subtypes, traits.kit.activated) == (("Mountain",), [])
    assert table.can_cast(table.put("Lightning Bolt", zone="hand"))


def test_mishras_factory_pumps_itself_until_end_of_turn(table):
    factory = table.put("Mishra's Factory")
    table.activate(factory, mana="C")
    table.resolve()
    table.activate(factory, index=1)
    table.resolve()
    assert table.size(factory) == (3, 3)
    table.go_to("upkeep")
    assert table.state.traits(factory).subtypes == ()


def test_setting_applies_before_modifying_whatever_the_order(table):
    angel = table.put("Serra Angel", counters={"+1/+1": 1})
    table.cast("Giant Growth")
    table.resolve()
    table.put("Humility")
    assert (table.size(angel), table.keywords(angel)) == ((5, 5), set())


def test_switching_comes_after_counters(table):
    wall = table.put(creature(1, 4), counters={"+0/+1": 1})
    table.cast("Twisted Image")
    table.resolve()
    assert table.size(wall) == (5, 1)


def test_a_defining_ability_works_in_every_zone(table):
    goyf = table.put("Tarmogoyf", zone="graveyard")
    table.put("Forest", seat=1, zone="graveyard")
    assert table.size(goyf) == (2, 3)


def test_a_mass_pump_misses_later_arrivals(table):
    early = table.put(creature(2, 2))
    table.cast("Overrun")
    table.resolve()
    assert (table.size(early), table.size(table.put(creature(2, 2)))) == ((5, 5), (2, 2))


def test_a_granted_ability_belongs_to_its_bearer(table):
    bear = table.put(creature(2, 2, "lifelink"))
    table.put("Hermetic Study", on=bear)
    table.activate(bear, 1)
    table.resolve()
    assert (table.lives(), table.state.is_tapped(bear)) == ([21, 19], True)


def test_ironclaw_orcs_block_only_the_weak(table):
    small, big = table.put(creature(1, 1)), table.put(creature(2, 2))
    table.put("Ironclaw Orcs", seat=1)
    table.attack(small, big)
    table.resolve_one()
    assert table.choice.values == [-1, small]


def test_a_creature_that_cannot_block_this_turn_is_not_asked(table):
    attacker, blocker = table.put(creature(2, 2)), table.put(creature(2, 2), seat=1)
    table.cast("Stun", blocker)
    table.resolve()
    table.attack(attacker)
    table.resolve_one()
    assert table.choice.kind == "priority"


def test_a_pacified_creature_is_not_asked_to_attack(table):
    table.put("Pacifism", seat=1, on=table.put(creature(2, 2)))
    table.go_to("begin_combat")
    table.resolve_one()
    assert table.choice.kind == "priority"


def test_paralyze_holds_a_creature_until_it_is_paid_off(table):
    bear = table.put(creature(2, 2), seat=1)
    table.cast("Paralyze")
    table.resolve()
    table.go_to("upkeep")
    assert table.state.is_tapped(bear)
    table.add_mana("CCCC", seat=1)
    table.resolve(True)
    assert not table.state.is_tapped(bear)


def test_a_frozen_creature_misses_one_untap_step(table):
    bear = table.put(creature(2, 2), seat=1)
    table.cast("Frost Lynx")
    table.resolve()
    table.go_to("main1", turn=4)
    assert table.state.is_tapped(bear)
    table.go_to("main1", turn=6)
    assert not table.state.is_tapped(bear)


def test_exiled_cards_can_be_played_until_the_end_of_your_next_turn(table):
    bolt = table.put("Lightning Bolt", zone="library")
    table.cast("Reckless Impulse")
    table.resolve()
    for turn, is_allowed in ((5, True), (7, False)):
        table.go_to("main1", turn=turn)
        table.add_mana("R")
        assert table.can_cast(bolt) == is_allowed


def test_an_emblem_outlasts_its_planeswalker(table):
    gideon = table.put("Gideon, Ally of Zendikar")
    table.activate(gideon, index=2)
    table.resolve()
    table.go_to("main1", turn=5)
    assert (table.zone(gideon), table.size(table.put(creature(2, 2)))) == ("graveyard", (3, 3))


def test_a_player_with_hexproof_is_no_target(table):
    table.put("Aegis of the Gods", seat=1)
    table.cast("Lightning Bolt")
    assert 1 not in table.choice.values


def test_each_creature_counts_its_own_kin(table):
    table.put("Coat of Arms")
    bears = [table.put("Grizzly Bears", seat) for seat in (0, 1)]
    assert (table.size(bears[0]), table.size(table.put("Hill Giant"))) == ((3, 3), (3, 3))


def test_a_copy_effect_wears_off(table):
    angel, bear = table.put("Serra Angel"), table.put("Grizzly Bears", counters={"+1/+1": 1})
    table.cast("Mirrorweave", angel)
    table.resolve()
    assert (table.size(bear), table.keywords(bear)) == ((5, 5), {"flying", "vigilance"})
    table.go_to("upkeep")
    assert (table.size(bear), table.keywords(bear)) == ((3, 3), set())
