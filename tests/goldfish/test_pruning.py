"""The pruned search says what the exhaustive one does."""

import pytest

import apnap
from support.fishing import STARTER, fisher, from_position, trials
from support.foresight import audit, bounded_deck

RAMP = {"Forest": 5, "Evolving Wilds": 2, "Llanowar Elves": 2, "Rampant Growth": 2, "Thragtusk": 3}
RITUALS = {"Swamp": 4, "Dark Ritual": 2, "Sign in Blood": 2, "Sengir Vampire": 2, "Terror": 8}
CANTRIPS = {
    "Island": 3,
    "Adarkar Wastes": 1,
    "Opt": 2,
    "Mind Stone": 1,
    "Wind Drake": 1,
    "Negate": 9,
}
BURN = {"Mountain": 3, "City of Brass": 1, "Shock": 3, "Raging Goblin": 2, "Lava Axe": 8}


@pytest.mark.parametrize(
    ("deck", "text"),
    [
        (RAMP | {"Craw Wurm": 6}, "by turn 3: 4 lands in play"),
        (RAMP | {"Craw Wurm": 6}, "by turn 3: 4 mana available"),
        (RAMP | {"Craw Wurm": 6}, "by turn 3: 2 creatures in play"),
        (CANTRIPS, "by turn 3: 4 permanents in play"),
        (CANTRIPS, "by turn 3: an artifact in play"),
        (RITUALS, "by turn 3: Sengir Vampire was cast"),
        (RITUALS, "by turn 2: 2 spells were cast this turn"),
        (CANTRIPS, "by turn 3: Wind Drake is in play"),
        (CANTRIPS, "by turn 2: state.life < 20"),
        (BURN, "by turn 2: the opponent is at 16 life or less"),
        (BURN, "on turn 2: state.cast_on('Shock', 1) and state.cast_on('Raging Goblin', 2)"),
    ],
)
def test_they_agree_game_by_game(deck, text):
    pruned, exhaustive = (
        [each.possible for each in trials(fisher(deck, text, mode=mode, nodes=10**6, worlds=0), 16)]
        for mode in ("best-first", "exhaustive")
    )
    assert pruned == exhaustive
    assert set(pruned) == {True, False}


def test_lines_that_meet_are_told_apart_by_the_past_that_is_read():
    position = "p0battlefield=Mountain;Mountain\np0hand=Shock;Lightning Bolt"
    for first in ("Shock", "Lightning Bolt"):
        code = (
            "state.cards_in_graveyard() == 2 and state.opponent_life == 15"
            f" and state.events_matching('cast')[0]['name'] == {first!r}"
        )
        assert from_position(position, f"on turn 3: {code}").possible


def test_a_play_waits_for_a_property_of_combat():
    texts = ("at the end of combat of turn 3: Shock in hand", "by turn 3: Shock was cast")
    assert from_position("p0battlefield=Mountain\np0hand=Shock", *texts).possible


def test_attacks_that_nothing_minds_are_not_searched():
    text = "by turn 5: state.cards_in_graveyard() == 1"
    few, many = (
        from_position(f"p0battlefield={creatures}", text)
        for creatures in ("Craw Wurm", "Craw Wurm;Raging Goblin;Wind Drake")
    )
    assert (few.possible, many.possible) == (False, False)
    assert many.nodes < 3 * few.nodes


def test_running_out_of_nodes_is_no_answer():
    trial = from_position(
        "p0battlefield=Mountain;Mountain\np0hand=Shock;Lightning Bolt;Raging Goblin",
        "by turn 4: I win",
        nodes=20,
    )
    assert (trial.possible, trial.death, trial.nodes) == (None, None, 20)


@pytest.mark.parametrize(
    ("position", "text"),
    [
        # The land is tapped for mana before it is sacrificed, returned or untapped.
        ("p0battlefield=Forest;Forest\np0hand=Crop Rotation;Grizzly Bears\np0library=Forest",
         "by turn 3: state.cast_on('Crop Rotation') and state.cast_on('Grizzly Bears')"),
        ("p0battlefield=Amulet of Vigor;Amulet of Vigor\np0hand=Gruul Turf;Bloodbraid Elf",
         "by turn 3: state.cast_on('Bloodbraid Elf')"),
        # A tapped creature or lost life can be what is wanted.
        ("p0battlefield=Llanowar Elves;Plains;Plains\np0hand=Swift Response",
         "before combat of turn 3: state.cards_in_graveyard() == 2"),
        ("p0battlefield=Ancient Tomb;Swamp\np0hand=Death's Shadow\np0life=14",
         "on turn 3: state.has_permanent_named(\"Death's Shadow\")"),
        # A type is named for the sake of a card in hand.
        ("p0battlefield=Plains\np0hand=Cavern of Souls;Llanowar Elves",
         "by turn 3: state.cast_on('Llanowar Elves')"),
    ],
)  # fmt: skip
def test_mana_and_names_are_searched_where_they_matter(forge_cards, position, text):
    assert from_position(position, text, cards=forge_cards).possible


@pytest.mark.parametrize(
    ("position", "text", "reason"),
    [
        ("p0battlefield=Forest;Forest\np0hand=Grizzly Bears;Grizzly Bears;Shock",
         "by turn 3: 2 creatures in play", "2 Creature permanents"),
        ("p0hand=Memnite;Mind Stone", "by turn 4: 2 artifacts in play", "2 Artifact permanents"),
        (("p0battlefield=Forest;Forest\np0hand=Gruul Turf;Mountain;Island;Swamp;Mind Stone;"
         "Sol Ring;Llanowar Elves;Gruul Signet;Birds of Paradise;Gold Myr"),
         "by turn 5: 6 lands in play", "6 lands"),
        ("p0battlefield=Arbor Elf;Forest", "by turn 3: 4 mana available", "4 mana"),
        # Nothing here can die.
        ("p0battlefield=Pitiless Plunderer\np0hand=Memnite",
         "by turn 5: 3 mana available", "3 mana"),
        ("p0battlefield=Forest\np0hand=Goldvein Hydra", "by turn 5: 4 mana available", "4 mana"),
        ("p0battlefield=Smothering Tithe", "by turn 4: 5 mana available", "5 mana"),
        # A Saga goes a chapter a turn.
        ("p0hand=Urza's Saga\np0library=Sol Ring", "by turn 3: 3 mana available", "3 mana"),
        ("p0battlefield=Urza's Saga|Counters:LORE=1\np0hand=Forest",
         "by turn 3: 4 mana available", "4 mana"),
    ],
)  # fmt: skip
def test_what_is_out_of_reach_is_not_searched(forge_cards, position, text, reason):
    trial = from_position(position, text, cards=forge_cards)
    assert (trial.possible, trial.nodes) == (False, 1)
    assert f"there cannot be {reason}" in trial.death.reason


def test_no_play_of_the_starter_cards_does_what_was_out_of_reach():
    audits = [audit(bounded_deck(STARTER, seed), range(3), seed % 3 == 0) for seed in range(15)]
    assert [fault for _, faults in audits for fault in faults] == []
    assert sum(claims for claims, _ in audits) > 300


def test_nor_does_any_of_real_cards(forge_cards, outside_decks):
    paths = sorted((outside_decks / "meta" / "commander").glob("*.dck"))
    decks = [apnap.Deck.load(path, forge_cards) for path in paths]
    decks += [bounded_deck(forge_cards, seed) for seed in (*range(25), 44)]
    audits = [audit(deck, range(6)) for deck in decks]
    assert [fault for _, faults in audits for fault in faults] == []
    assert sum(claims for claims, _ in audits) > 500


@pytest.mark.parametrize(
    ("name", "text"),
    [("amulet_titan", "by turn 3: Primeval Titan is in play"), ("ruby_storm", "by turn 3: I win")],
)
def test_combo_decks_find_their_third_turns(forge_cards, outside_decks, name, text):
    deck = apnap.Deck.load(outside_decks / "meta" / "modern" / f"{name}.dck", forge_cards)
    tester = fisher(deck, text, nodes=2500, worlds=0)
    won = [trial for trial in trials(tester, 14) if trial.possible]
    assert len(won) >= 3
    for trial in won:
        state = tester.game(trial.seed)
        for index in trial.line:
            tester.take(state, index)
        names = [state.traits(card).name for card in state.permanents()]
        assert state.turns_taken(0) <= 3
        assert "Primeval Titan" in names or state.winner() == 0


@pytest.mark.parametrize(
    ("position", "text"),
    [
        # A card with no mana cost, or a token, gains as much as any other.
        ("p0battlefield=Wastes\np0hand=Sol Talisman\np0library=Shock;Shock;Shock",
         "by turn 6: state.available_mana >= 3"),
        ("p0battlefield=Island\np0hand=Ancestral Vision\np0library=Fog;Fog;Fog;Fog;Fog;Opt",
         "by turn 7: 'Opt' in state.hand_names()"),
        (("p0battlefield=Forest;Plains\np0hand=Spawning Breath;Wake the Reflections;Mountain\n"
         "p0library=Shock"), "by turn 4: state.available_mana >= 5"),
        # A token may be a copy of a card.
        (("p0battlefield=Farhaven Elf;Island;Island;Island;Plains\n"
         "p0hand=Cackling Counterpart;Wake the Reflections"), "by turn 3: 6 lands in play"),
        # A copy has had the name of a card that was never played.
        (("p0battlefield=Island;Island;Island;Island;Island;Goblin Bombardment\n"
         "p0hand=Body Double\np0graveyard=Craw Wurm"),
         "on turn 3: state.entered_battlefield('Craw Wurm') and state.opponent_life == 19"),
        # The mana comes a turn after it was paid for.
        ("p0battlefield=Goblin Bombardment;Wastes;Wastes;Wastes\np0hand=Cathodion;Wurmcoil Engine",
         "by turn 4: state.cast_on('Wurmcoil Engine')"),
        # A commander that gains nothing is cast again for what that triggers.
        (("p0battlefield=Goblin Bombardment;Beast Whisperer;Mountain;Mountain\n"
         "p0command=Rograkh, Son of Rohgahh|IsCommander\np0library=Plains;Shock"),
         "by turn 3: 'Shock' in state.hand_names()"),
        # To the opponent's cards, the player is the opponent.
        (("p0battlefield=Mountain\np0hand=Shock;Opt\np0library=Plains;Island\n"
         "p1battlefield=Forced Fruition"), "by turn 3: state.cast_on('Opt')"),
        # Mana is added for the untapping or the activation, or before it would be less.
        ("p0battlefield=Mesmeric Orb;Forest", "by turn 4: state.cards_in_graveyard() == 1"),
        ("p0battlefield=Forest\np1battlefield=Mesmeric Orb",
         "by turn 4: state.cards_in_graveyard() == 1"),
        ("p0battlefield=Ceaseless Searblades;Smokebraider", "by turn 3: state.total_power() == 4"),
        ("p0battlefield=Tale of Katara and Toph;Gold Myr",
         "before combat of turn 3: state.total_power() == 2"),
        ("p0battlefield=Ancient Tomb;Ancient Tomb\np0hand=Damping Sphere;Bonesplitter",
         "by turn 3: [e['name'] for e in state.events_matching('cast')][1:] == ['Bonesplitter']"),
        # Creatures that are not cards of their own.
        ("p0battlefield=Plains;Plains\np0hand=Raise the Alarm", "by turn 3: 2 creatures in play"),
        ("p0battlefield=Mutavault;Plains", "by turn 3: a creature in play"),
        ("p0battlefield=Swamp\np0hand=Reanimate\np0graveyard=Craw Wurm",
         "by turn 3: a creature in play"),
        ("p0battlefield=Grizzly Bears;Island;Island;Island\np0hand=Cackling Counterpart",
         "by turn 3: 2 creatures in play"),
        ("p0battlefield=Island;Island\np0hand=Shark Typhoon", "by turn 4: a creature in play"),
        ("p0hand=Memnite;Memnite;Ornithopter", "by turn 3: 3 artifacts in play"),
        # A creature dies by a spell, by its own cost, by the legend rule or for want of counters.
        ("p0battlefield=Cathodion;Mountain\np0hand=Lightning Bolt;Mind Stone",
         "by turn 3: state.cast_on('Mind Stone')"),
        ("p0battlefield=Pitiless Plunderer;Mogg Fanatic\np0hand=Opt", "by turn 3: Opt was cast"),
        ("p0battlefield=Pitiless Plunderer\np0hand=Endless One;Opt", "by turn 3: Opt was cast"),
        (("p0battlefield=Pitiless Plunderer;Rograkh, Son of Rohgahh\n"
         "p0hand=Rograkh, Son of Rohgahh;Opt"), "by turn 3: Opt was cast"),
        ("p0battlefield=Forest;Street Riot\np0hand=Goldvein Hydra;Opt",
         "by turn 4: Opt was cast"),
        # A trigger for each creature that enters, and for each card that the opponent draws.
        (("p0battlefield=Soul of the Harvest\np0hand=Memnite;Ornithopter\n"
         "p0library=Plains;Shock"), "by turn 3: 'Shock' in state.hand_names()"),
        (("p0battlefield=Mentor of the Meek;Plains;Plains;Plains;Plains\np0hand=Raise the Alarm\n"
         "p0library=Fog;Shock"), "by turn 3: 'Shock' in state.hand_names()"),
        ("p0battlefield=Smothering Tithe;Swamp;Swamp\np0hand=Sign in Blood;Counterspell;Wind Drake",
         "by turn 3: state.available_mana >= 2 and state.cast_on('Sign in Blood')"),
        # A source of mana puts counters on itself.
        ("p0battlefield=Gyre Sage;Forest;Forest\np0hand=Grizzly Bears",
         "by turn 4: state.available_mana >= 4"),
        # An attack serves a card in play, one in hand, or one that has yet to be drawn.
        ("p0battlefield=Thieving Magpie\np0library=Shock", "by turn 3: Shock in hand"),
        ("p0battlefield=Grizzly Bears;Mountain\np0hand=Skewer the Critics",
         "by turn 3: Skewer the Critics was cast"),
        (("p0battlefield=Grizzly Bears;Mountain;Island\np0hand=Reach Through Mists\n"
         "p0library=Skewer the Critics"), "by turn 3: Skewer the Critics was cast"),
        ("p0battlefield=Grizzly Bears;Plains;Plains;Plains\np0hand=Mardu Hordechief",
         "by turn 3: 3 creatures in play"),
        ("p0battlefield=Child of Night;Swamp\np0hand=Thoughtseize\np0life=2",
         "by turn 3: state.spell_resolved('Thoughtseize') and state.life > 0"),
        # A play is put off until after combat, for a trigger or for a property.
        ("p0battlefield=Mountain;Mountain;Mountain\np0hand=Goblin Rabblemaster",
         "at the end of end step of turn 3: state.creatures_in_play() == 1"),
        (("p0battlefield=Mountain;Mountain;Mountain;Island\np0hand=Reach Through Mists\n"
         "p0library=Goblin Rabblemaster"),
         "at the end of end step of turn 3: state.creatures_in_play() == 1"),
        # An untap brings the best land's mana again.
        ("p0battlefield=Voyaging Satyr;Gruul Turf\np0hand=Bloodbraid Elf",
         "by turn 3: Bloodbraid Elf was cast"),
        # A land that is found and untapped has its colour at once.
        ("p0battlefield=Wastes;Wastes;Wastes\np0hand=Fabled Passage;Savannah Lions",
         "by turn 3: Savannah Lions was cast"),
        # A Saga reads ahead, by itself or for another card.
        ("p0battlefield=Mountain;Mountain;Mountain;Mountain\np0hand=The Elder Dragon War",
         "by turn 3: a creature in play"),
        ("p0battlefield=Barbara Wright\np0hand=Urza's Saga\np0library=Fog;Sol Ring",
         "by turn 3: state.available_mana >= 2"),
        # The end of combat is no event.
        ("p0battlefield=Orcish Oriflamme;Grizzly Bears",
         "by turn 3: state.opponent_life < 20 and state.total_power() == 2"),
    ],
)  # fmt: skip
def test_a_line_that_is_there_is_not_given_up(forge_cards, position, text):
    assert from_position(position, text, cards=forge_cards).possible
