import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import apnap
from apnap.goldfish.properties import read_property
from support.wishing import FURY, wishing_deck

SOL_RING = 'has_permanent_named("Sol Ring")'
BOLT, SHOCK = '"Lightning Bolt" in hand_names()', '"Shock" in hand_names()'


def read(sentence, deck=None):
    return read_property(f"at the end of turn 4: {sentence}", deck or wishing_deck())


def gist(found):
    """The expression on one line, without `state.`."""
    assert found.is_valid, found.problem
    body = " ".join(found.code.partition("return ")[2].split())
    return re.sub(r"^\( (.*) \)$", r"\1", body).replace("state.", "")


CLEAR = {
    "The commander is in play and at least 4 lands on the battlefield": (
        "commander_in_play() and lands_in_play() >= 4"
    ),
    "4 non-creature spells have been cast this turn": "noncreature_spells_cast_this_turn >= 4",
    "Urza's Saga is on the battlefield and there are at least 8 cards in the graveyard": (
        'has_permanent_named("Urza\'s Saga") and cards_in_graveyard() >= 8'
    ),
    "A card was put in the graveyard on each turn since the beginning": (
        "each_turn(lambda t: len(graveyard_added_on(t)) >= 1)"
    ),
    "At least two creatures with power 4 or more": "creatures_with_power_at_least(4) >= 2",
    "At least 3 artifacts on the battlefield": (
        'count_on_battlefield(lambda c: "Artifact" in c.type_line) >= 3'
    ),
    "Nick Fury was cast by turn 4": f'cast_on("{FURY}", max_turn=4)',
    "The commander's triggered ability put at least 2 lands into play": (
        'permanents_put_by(commander_name(), via_kind="triggered", land=True) >= 2'
    ),
    "A land entered the battlefield on turn 1 without being played": (
        'count_events(kind="enter_battlefield", turn=1,'
        ' pred=lambda e: e["is_land"] and e["via_kind"] != "land_drop") >= 1'
    ),
    # Counts
    "I've got 5+ lands": "lands_in_play() >= 5",
    "4 lands or fewer": "lands_in_play() <= 4",
    "more than twenty-one permanents in play": "permanents_in_play() >= 22",
    "only 3 lands but under 2 creatures": "lands_in_play() == 3 and creatures_in_play() <= 1",
    "2-4 cards in hand": "2 <= cards_in_hand() <= 4",
    "my hand is empty": "cards_in_hand() == 0",
    "I don't control any creatures": "creatures_in_play() < 1",
    "more creatures than lands": "creatures_in_play() > lands_in_play()",
    "I have threshold": "cards_in_graveyard() >= 7",
    # Kinds
    "3 Elves": 'count_on_battlefield(lambda c: "Elf" in c.type_line) >= 3',
    "a Bat is in play": 'count_on_battlefield(lambda c: "Bat" in c.type_line.split()) >= 1',
    "2 Forests in play": 'count_on_battlefield(lambda c: "Forest" in c.type_line) >= 2',
    "2 red or green creatures": (
        'count_on_battlefield(lambda c: ("R" in c.colors or "G" in c.colors)'
        " and c.is_creature) >= 2"
    ),
    "no lands or tokens in play": "count_on_battlefield(lambda c: c.is_land or c.is_token) == 0",
    "2 non-land, nontoken permanents": (
        "count_on_battlefield(lambda c: not c.is_land and not c.is_token) >= 2"
    ),
    "a creature with 5 or more power": "creatures_with_power_at_least(5) >= 1",
    "a creature in play with mana value 3": (
        "count_on_battlefield(lambda c: c.is_creature and c.cmc == 3) >= 1"
    ),
    # Names
    "So\u0301l Ring is in play": SOL_RING,
    "bolt is in my hand": BOLT,
    "URZAS SAGA is in play": 'has_permanent_named("Urza\'s Saga")',
    "Urza\u2019s Saga & [[Sol Ring]] out": f'has_permanent_named("Urza\'s Saga") and {SOL_RING}',
    "Talrand, Sky Summoner, Sol Ring and the commander are in play": (
        f'has_permanent_named("Talrand, Sky Summoner") and {SOL_RING} and commander_in_play()'
    ),
    "Sword of Salt and Pepper in play": 'has_permanent_named("Sword of Salt and Pepper")',
    "Nick Fury, Agent of SHIELD is in play": f'has_permanent_named("{FURY}")',
    'Otto "Lucky" Penny, Go! was cast': r'cast_on("Otto \"Lucky\" Penny, Go!")',
    "Meek Clerk is in play": 'has_permanent_named("Meek Clerk")',
    "Howling Auditor is in play": '"Howling Auditor" in battlefield_names()',
    "2 Bolts in the graveyard": 'graveyard_names().count("Lightning Bolt") >= 2',
    "Forest and Shock in hand": f'"Forest" in hand_names() and {SHOCK}',
    # Numbers of the state
    "my life total is 45 or more": "life >= 45",
    "I do not have at least 1 life": "life < 1",
    "opponent's life is below 30": "opponent_life <= 29",
    "I have 10 power on board": "total_power() >= 10",
    # Events
    "I cast my commander twice": 'count_events(kind="cast", name=commander_name()) >= 2',
    "Opt was cast between turns 2 and 3": 'cast_on("Opt", min_turn=2, max_turn=3)',
    "Opt was cast before turn 3": 'cast_on("Opt", max_turn=2)',
    "Opt was cast after turn 2": 'cast_on("Opt", min_turn=3)',
    "no spell was cast on turn 1 or 2": "not cast_on(turn=1) and not cast_on(turn=2)",
    "I cast Opt on turn 1 and Shock on T2": 'cast_on("Opt", turn=1) and cast_on("Shock", turn=2)',
    "I cast Opt and 2 creatures": (
        'cast_on("Opt") and count_events(kind="cast", pred=lambda e: e["is_creature"]) >= 2'
    ),
    "I cast 5 spells in one turn": 'some_turn(lambda t: count_events(kind="cast", turn=t) >= 5)',
    "I hit every land drop through turn 2": (
        'count_events(kind="play_land", turn=1) >= 1'
        ' and count_events(kind="play_land", turn=2) >= 1'
    ),
    "I drew 3 cards this turn": "cards_drawn_this_turn >= 3",
    "Opt drew 2 cards in the first 3 turns": (
        'sum(cards_drawn_by("Opt", turn=n) for n in range(4)) >= 2'
    ),
    "Talrand made 2 Drakes": (
        'sum(1 for c in cards_put_by("Talrand, Sky Summoner")'
        ' if "Drake" in c.type_line and c.is_token) >= 2'
    ),
    "Evolving Wilds' ability found something": 'ability_succeeded("Evolving Wilds")',
    "Titan's trigger resolved on turn 3": 'trigger_resolved("Grave Titan", turn=3)',
    # And, or, not
    "I have 4 lands and 3 cards in hand": "lands_in_play() >= 4 and cards_in_hand() >= 3",
    "Bolt or Shock in hand and Sol Ring in play": f"({BOLT} or {SHOCK}) and {SOL_RING}",
    "Bolt in hand or Shock in hand, and Sol Ring in play": f"({BOLT} or {SHOCK}) and {SOL_RING}",
    "Bolt in hand or (Shock in hand and Sol Ring in play)": f"{BOLT} or ({SHOCK} and {SOL_RING})",
    "Bolt in hand, Shock in hand, or Sol Ring in play": f"{BOLT} or {SHOCK} or {SOL_RING}",
    "no Bolt or Shock in hand": f"not ({BOLT} or {SHOCK})",
    "neither Bolt nor Shock is in hand": f"not ({BOLT} or {SHOCK})",
    "I do not have Bolt or Shock in hand": f"not ({BOLT} or {SHOCK})",
    "Sol Ring is in hand or in play": f'"Sol Ring" in hand_names() or {SOL_RING}',
    "Sol Ring was cast and is not in play": f'cast_on("Sol Ring") and not {SOL_RING}',
}


@pytest.mark.parametrize(("sentence", "code"), CLEAR.items())
def test_a_clear_sentence_has_high_confidence(sentence, code):
    found = read(sentence)
    assert (gist(found), found.mark) == (code, "generated, high confidence")


@pytest.mark.parametrize("deadline", ["before end step of turn 4", "by turn 4", "on turn 4"])
def test_confidence_in_the_first_sentences_holds_under_any_deadline(deadline):
    for sentence in list(CLEAR)[:9]:
        assert read_property(f"{deadline}: {sentence}", wishing_deck()).confidence == "high"


@pytest.mark.parametrize(
    ("sentence", "confidence", "in_code", "note"),
    [
        ("Lightnig Bolt was cast", "medium", '"Lightning Bolt"', "is read as Lightning Bolt"),
        ("Sengir is in play", "high", '"Sengir Vampire"', ""),
        ("Elv is in play", "low", '"Elv"', "no card in the deck is named 'Elv'"),
        ("black lotus is in play", "low", '"Black Lotus"', "no card in the deck is named"),
        ("Captain Nobody was cast", "low", '"Captain Nobody"', "no card in the deck is named"),
        ("Giant Spider is in play", "low", '"Giant Spider"', "no card in the deck is named"),
        ("the Vampire was cast", "low", '"Sengir Vampire"', "ambiguous: read as Sengir Vampire"),
        ("Bolt is in play", "low", '"Lightning Bolt"', "is not a permanent"),
        ("Evolving Wilds was cast", "low", "cast_on", "played and never cast"),
        ("Sol Ring", "medium", SOL_RING, "is read as in play"),
        ("2 lands in hand", "medium", '"Evolving Wilds", "Forest", "Mountain"', "this deck's"),
        ("I have 2 lands and Opt in hand", "medium", "hand_names()) >= 2", "could also mean"),
        ("3 artifacts and creatures in play", "medium", "or c.is_creature) >= 3", "together"),
        ("two of Opt, Bolt and Shock in hand", "medium", '.count("Shock") >= 2', "two copies"),
        ("Opt in hand or 2 lands and a token", "medium", "or (lands_in_play", "binding tighter"),
        ("Opt was cast and Bolt was cast on turn 2", "medium", 'cast_on("Opt") and', "next to it"),
        ("I did not cast Opt or play a land", "medium", 'not cast_on("Opt") or', "ending at"),
        ("Opt was cast on turn 5", "medium", "turn=5", "after the deadline"),
        ("I dealt 15 damage", "medium", "opponent_life <= 25", "life that the opponent has lost"),
        ("storm count 5", "medium", "spells_cast_this_turn >= 5", "this turn"),
        ("I drew Opt", "medium", 'kind="draw"', "opening hand"),
    ],
)
def test_doubt_lowers_confidence_and_says_why(sentence, confidence, in_code, note):
    found = read(sentence)
    assert found.confidence == confidence
    assert in_code in gist(found)
    assert note in " ".join(found.notes)


@pytest.mark.parametrize(
    ("sentence", "problem"),
    [
        ("4 lnads in play", "'lnads' is not understood; did you mean 'lands'?"),
        ("4 untapped lands", "'untapped' is not understood: the state does not tell whether"),
        ("Untapped Sol Ring is in play", "'Untapped' is not understood"),
        ("Sol Ring is in play unless Opt was cast", "'unless' is not understood"),
        ("the opponent controls a creature", "'controls' is not understood after 'opponent'"),
        ("-1 lands", "'-' is not understood"),
        ("3.5 lands", "'3.5' is not understood"),
        ("4 lands in", "stops short after 'in'"),
        ("the commander is in play with 5 power", "stops short after 'power'"),
        ("4 lands in play on turn 2", "make it two properties"),
        ("4 lands in play each turn", "the turns of events only"),
        ("a planeswalker in hand", "no card in the deck is of that kind"),
        ("", "there is no condition"),
        ("a land and " * 30 + "a land", "more than 80 words"),
    ],
)
def test_what_is_not_understood_is_invalid(sentence, problem):
    found = read(sentence)
    assert (found.code, found.mark) == ("", "generated, invalid")
    assert problem in found.problem


@pytest.mark.parametrize("sentence", list(CLEAR)[::3])
def test_no_word_is_ever_dropped(sentence):
    words = sentence.split()
    for at in range(len(words) + 1):
        found = read(" ".join([*words[:at], "zorkily", *words[at:]]))
        assert not found.is_valid or "zorkily" in found.code, found


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.sampled_from(list(CLEAR)),
    st.sampled_from(list(CLEAR)),
    st.integers(0, 9),
    st.text(max_size=3),
)
def test_a_garbled_sentence_is_refused_or_gives_valid_code(one, other, cut, noise):
    found = read(" ".join([*one.split()[:cut], noise, *other.split()[cut:]]))
    assert found.is_valid == bool(found.code)


def test_a_tangle_is_settled_quickly():
    found = read(" or ".join(["Opt and Shock"] * 19) + " in hand")
    assert found.confidence != "high"


@pytest.mark.parametrize(
    ("text", "deadline", "code"),
    [
        ("before end step of turn 4: 4 lands", "before end step of turn 4", "lands_in_play() >= 4"),
        (
            (
                "at the end of the precombat main phase of turn 3, the commander is in play and"
                " I have 4 lands"
            ),
            "at the end of precombat main phase of turn 3",
            "commander_in_play() and lands_in_play() >= 4",
        ),
        ("By turn 4 I have 4 lands.", "by end step of turn 4", "lands_in_play() >= 4"),
        ("before turn 4: 6 mana", "by end step of turn 3", "available_mana >= 6"),
        ("on turn 3: I cast Opt", "at the end of end step of turn 3", 'cast_on("Opt", turn=3)'),
        (
            "Commander cast by turn 4",
            "by end step of turn 4",
            "cast_on(commander_name(), max_turn=4)",
        ),
        ("4 lands by T4", "by end step of turn 4", "lands_in_play() >= 4"),
        ("Opt cast before combat on my third turn", "before combat of turn 3", 'cast_on("Opt")'),
        ("Shock in my opening hand", "at the end of upkeep of turn 1", SHOCK),
        (
            "Opt was not cast by turn 2",
            "at the end of end step of turn 2",
            'not cast_on("Opt", max_turn=2)',
        ),
        (
            "On turn 1 I cast Opt, and on turn 2 I cast Shock",
            "by end step of turn 2",
            'cast_on("Opt", turn=1) and cast_on("Shock", turn=2)',
        ),
        ("turn 1 Sol Ring", "by end step of turn 1", 'played_on("Sol Ring", turn=1)'),
        (
            "I draw Shock by turn 2",
            "by end step of turn 2",
            (
                f'{SHOCK} or count_events(kind="draw", name="Shock",'
                ' pred=lambda e: e["turn"] <= 2) >= 1'
            ),
        ),
    ],
)
def test_the_deadline_comes_first_or_from_the_sentence(text, deadline, code):
    found = read_property(text, wishing_deck())
    assert (str(found.deadline), gist(found)) == (deadline, code)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4 lands in play", "there is no deadline"),
        ("state.life > 3", "there is no deadline"),
        ("before end setp of turn 4: 4 lands", "is not a deadline"),
        ("by turn 99: 4 lands", "from 1 to 30"),
        ("4 lands by turn 0", "from 1 to 30"),
        ("4 wobbly lands by turn 4", "'wobbly' is not understood"),
        ("2 lands by turn 2 and 4 lands by turn 4", "make it two properties"),
    ],
)
def test_without_a_deadline_there_is_no_property(text, message):
    with pytest.raises(apnap.InvalidInput, match=message):
        read_property(text, wishing_deck())


def test_a_condition_that_is_true_at_first_is_told_of():
    found = read_property("by turn 4: no land was played", wishing_deck())
    assert "however early" in found.notes[0]


def test_a_deck_has_no_commander_or_two():
    assert read("the commander is in play", wishing_deck(())).confidence == "low"
    partners = wishing_deck((FURY, "Talrand, Sky Summoner"))
    casts = f'cast_on("{FURY}") %s cast_on("Talrand, Sky Summoner")'
    assert gist(read("both commanders were cast", partners)) == casts % "and"
    assert gist(read("the commander was cast", partners)) == casts % "or"


def test_the_examples_in_the_manual_are_understood():
    page = (Path(__file__).parents[3] / "docs/properties.md").read_text(encoding="utf-8")
    grammar = page.partition("| Subject | Examples |")[2].partition("\n\n")[0]
    sentences = re.findall("`(.+?)`", grammar)
    assert len(sentences) > 30
    assert [each for each in sentences if read(each).confidence == "low"] == []


def test_every_card_of_real_decks_is_found_by_its_name(forge_cards, outside_decks):
    for path in sorted(outside_decks.glob("meta/commander/*.dck"))[:2]:
        deck = apnap.Deck.load(path, forge_cards)
        for name in (*deck.commanders, *list(deck.main)[::3]):
            found = read(f"{name} is in my hand", deck)
            assert (gist(found), found.confidence) == (f'"{name}" in hand_names()', "high")
