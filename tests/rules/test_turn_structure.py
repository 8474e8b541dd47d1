"""Extra and skipped parts of the turn, its end, the untap step, phasing and controlled players."""

import pytest

from apnap.api.view import View
from apnap.engine.rules.chance import HEADS, TAILS, fix_results
from apnap.engine.state.terms import NOBODY, STEP_NAMES
from support.table import Table, creature


def steps_to_the_end(table):
    """The steps of this turn in which a player gets priority, from the next one on."""
    turn, seen = table.state.turn(), []
    while table.state.turn() == turn:
        if table.choice.kind != "priority":
            table.answer(None)
            continue
        is_last_pass = table.state.passes() == 1 and not table.cards(0, "stack")
        table.pass_priority()
        if is_last_pass and table.state.turn() == turn:
            seen.append(STEP_NAMES[table.state.step()])
    return seen


def test_two_combat_phases_are_added_before_the_usual_one(table):
    """CR 500.8."""
    table.cast("Full Throttle")
    table.resolve()
    combat = ["begin_combat", "declare_attackers", "end_combat"]
    assert steps_to_the_end(table) == [*combat * 3, "main2", "end"]


def test_a_beginning_phase_follows_the_second_main_phase(table):
    """CR 500.8, 501.1."""
    table.put("Sphinx of the Second Sun", tapped=True)
    assert steps_to_the_end(table)[-4:] == ["main2", "upkeep", "draw", "end"]
    assert len(table.cards(0, "hand")) == 1


def test_only_the_first_end_step_adds_another(table):
    """CR 500.9."""
    table.put("Y'shtola Rhul", sick=True)
    assert steps_to_the_end(table)[-3:] == ["main2", "end", "end"]


def test_an_extra_upkeep_comes_before_the_draw(table):
    """CR 500.9, 503.2."""
    table.put("Paradox Haze", on=1)
    table.go_to("upkeep")
    assert steps_to_the_end(table)[:3] == ["upkeep", "draw", "main1"]


def test_only_the_first_attack_adds_a_combat(table):
    """CR 500.8, 506.1."""
    aurelia = table.put("Aurelia, the Warleader")
    for _ in range(2):
        table.attack(aurelia)
        table.go_to("end_combat")
    table.resolve_one()
    assert (table.lives(), STEP_NAMES[table.state.step()]) == ([20, 14], "main2")


def test_a_skipped_combat_phase_has_no_steps(table):
    """CR 500.11, 614.10."""
    table.cast("Moment of Silence", 0)
    table.resolve()
    assert steps_to_the_end(table) == ["main2", "end"]


def test_that_turn_is_the_one_that_the_spell_added(table):
    """CR 500.7: the turn that is added last comes first."""
    for name in ("Final Fortune", "Time Walk"):
        table.cast(name)
        table.resolve()
    table.go_to("main1", turn=6)
    assert (table.state.winner(), table.state.turn()) == (1, 5)


def test_a_turn_is_skipped_to_untap_the_vault(table):
    """CR 614.10."""
    vault = table.put("Time Vault", seat=1, tapped=True)
    table.go_to("main1", True)
    assert (table.state.active_player(), table.state.is_tapped(vault)) == (0, False)


def test_ending_the_turn_exiles_the_stack_and_skips_to_cleanup(table):
    """CR 724.1, 724.1b, 724.1d, 724.1e."""
    lightning = table.put("Ball Lightning")
    table.attack(lightning)
    bolt = table.cast("Lightning Bolt", 1)
    stop = table.cast("Time Stop", seat=1)
    table.resolve_one()
    assert [table.zone(card) for card in (bolt, stop, lightning)] == [
        "exile",
        "exile",
        "battlefield",
    ]
    assert (table.state.turn(), table.lives()) == (4, [20, 20])
    assert not table.state.is_attacking(lightning)


def test_a_land_knows_how_many_turns_you_have_taken(table):
    tapped = []
    for turn in (5, 7):
        table.go_to("main1", turn=turn)
        tapped.append(table.state.is_tapped(table.play_land("Starting Town")))
    assert tapped == [False, True]


def test_a_limit_on_untapping_lets_the_player_pick(table):
    """CR 502.3."""
    table.put("Winter Moon")
    lands = [table.put(name, 1, tapped=True) for name in ("Tundra", "Bayou", "Swamp")]
    table.go_to("upkeep", lands[1])
    assert [table.state.is_tapped(land) for land in lands] == [True, False, False]


def test_permanents_can_untap_in_other_players_turns(table):
    """CR 502.3."""
    table.put("Seedborn Muse")
    land = table.put("Forest", tapped=True)
    table.go_to("upkeep")
    assert not table.state.is_tapped(land)


@pytest.mark.parametrize(
    ("names", "kept"),
    [
        (("Spellbook", "Doctor Octopus, Master Planner"), 8),
        (("Doctor Octopus, Master Planner", "Spellbook"), 9),
    ],
)
def test_the_later_effect_on_the_hand_size_wins(table, names, kept):
    """CR 402.2, 613.11."""
    for name in names:
        table.put(name)
    for _ in range(9):
        table.put("Forest", zone="hand")
    table.go_to("upkeep")
    assert len(table.cards(0, "hand")) == kept


def test_a_phased_out_permanent_is_missed_and_comes_back_as_it_was(table):
    """CR 502.1, 702.26b, 702.26c, 702.26d, 702.26g."""
    bear = table.put(creature(2, 2))
    aura = table.put("Holy Strength", seat=1, on=bear)
    table.cast("Giant Growth")
    table.resolve()
    table.cast("Slip Out the Back")
    table.resolve()
    table.cast("Wrath of God")
    table.resolve()
    view = View(table.state, 0).to_dict()
    assert [[card["id"] for card in each["phased_out"]] for each in view["players"]] == [
        [bear],
        [aura],
    ]
    table.go_to("main1")
    assert table.state.permanents() == []
    table.go_to("upkeep")
    assert (table.state.permanents(), table.size(bear)) == ([bear, aura], (4, 5))


def test_lasting_effects_and_keyword_counters_wait_for_it(table):
    """CR 702.26d, 702.26f."""
    bear = table.put(creature(2, 2), counters={"flying": 1})
    table.cast("Riding the Dilu Horse")
    table.resolve()
    table.cast("Slip Out the Back")
    table.resolve()
    table.go_to("upkeep", turn=5)
    assert (table.size(bear), table.keywords(bear)) == ((5, 5), {"flying", "horsemanship"})


def test_phasing_alternates_and_triggers(table):
    """CR 603.10b, 702.26a."""
    imp = table.put("Teferi's Imp", seat=1)
    table.put("Forest", 1, "hand")
    table.go_to("upkeep")
    table.resolve()
    assert (imp in table.state.permanents(), table.names(1, "graveyard")) == (False, ["Forest"])
    table.go_to("upkeep", turn=6)
    table.resolve()
    assert (imp in table.state.permanents(), len(table.cards(1, "hand"))) == (True, 2)


def test_what_a_departed_player_phased_out_comes_back_after_their_turn(forge_cards):
    """CR 702.26k, 702.26n, 800.4c."""
    table = Table(forge_cards, players=3)
    own, borrowed = table.put(creature(1, 1), seat=1), table.put(creature(2, 2))
    table.cast("Ray of Command", seat=1)
    table.resolve()
    table.cast("Slip Out the Back", own)
    table.resolve()
    table.cast("Slip Out the Back")
    table.resolve()
    table.set_life(1, 1)
    table.cast("Shock", 1)
    table.resolve()
    table.go_to("upkeep")
    assert (table.state.permanents(), table.state.controller(borrowed)) == ([borrowed], 0)


def test_a_controlled_players_choices_are_made_by_the_controller(table):
    """CR 723.1, 723.3, 723.4, 723.5, 723.5a."""
    table.activate(table.put("Mindslaver"), 1, mana="CCCC")
    table.resolve()
    bolt = table.put("Lightning Bolt", 1, "hand")
    table.put("Mountain", 1)
    table.go_to("main1")
    assert (table.choice.player, table.choice.on_behalf_of) == (0, 1)
    assert table.state.is_seen_by(bolt, 0)
    table.cast(bolt, 1)
    table.resolve()
    table.go_to("main1", turn=6)
    assert (table.lives(), table.choice.player, table.choice.on_behalf_of) == ([20, 17], 1, NOBODY)


def test_each_players_coins_can_be_fixed_apart(table):
    """CR 705.1, 705.2."""
    fix_results(table.state, [TAILS], 1)
    fix_results(table.state, [HEADS, TAILS, HEADS, HEADS, TAILS], 0)
    table.activate(table.put("Ral Zarek", counters={"loyalty": 7}), index=2)
    table.resolve()
    assert (table.state.extra_turns(), table.state.fixed_results()) == ((0, 0, 0), ((1, TAILS),))


def test_a_rigged_first_flip_is_won_and_triggers(table):
    """CR 705.3."""
    table.put("Edgar, King of Figaro")
    luck = table.put("Chance Encounter")
    fix_results(table.state, [TAILS, TAILS])
    for _ in range(2):
        table.activate(table.put("Tavern Swindler"))
        table.resolve()
    assert (table.lives()[0], table.state.counters(luck, "luck")) == (20, 1)


def test_an_extra_die_replaces_the_lowest(table):
    """CR 706.3a, 706.6."""
    table.put("Pixie Guide")
    table.put("Brazen Dwarf")
    fix_results(table.state, [20, 3])
    table.cast("Swarming Goblins")
    table.resolve()
    assert (table.names(0, "battlefield").count("Goblin Token"), table.lives()) == (3, [20, 19])


def test_life_totals_are_exchanged_only_if_both_can_change(table):
    """CR 119.7, 701.12c."""
    table.set_life(1, 5)
    table.cast("Mister Negative")
    table.put("Erebos, God of the Dead")
    table.resolve(True)
    assert table.lives() == [20, 5]


def test_a_life_total_is_exchanged_with_a_toughness(table):
    """CR 701.12g."""
    tree = table.put("Tree of Perdition")
    table.activate(tree)
    table.resolve()
    assert (table.lives(), table.size(tree)) == ([20, 13], (0, 20))


def test_life_cannot_be_paid_for_spells_but_can_for_mana(table):
    """CR 119.4, 119.8."""
    table.put("Karn's Sylex", seat=1)
    probe, fetch = table.put("Gitaxian Probe", zone="hand"), table.put("Flooded Strand")
    assert not table.can_cast(probe)
    assert not table.can_activate(fetch)
    table.put("Mana Confluence")
    assert table.can_cast(probe)


def test_a_tied_vote_has_its_own_result(table):
    """CR 701.38a."""
    table.cast("Plea for Power")
    table.resolve(0, 1)
    assert (len(table.cards(0, "hand")), table.state.extra_turns()) == (3, ())


def test_each_object_with_most_votes_is_affected(table):
    """CR 701.38b."""
    twins = [table.put(creature(2, 2), seat=1) for _ in range(3)]
    table.cast("Council's Judgment")
    table.resolve(twins[1])
    assert [table.zone(card) for card in twins] == ["exile", "exile", "battlefield"]


def test_the_legend_rule_can_be_switched_off(table):
    """CR 704.5j."""
    table.put("Mirror Gallery")
    table.put("Isamaru, Hound of Konda")
    table.cast("Isamaru, Hound of Konda")
    table.resolve()
    assert table.names(0, "battlefield").count("Isamaru, Hound of Konda") == 2
