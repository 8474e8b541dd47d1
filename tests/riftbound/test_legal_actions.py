"""The list of actions against the single query, over random games."""

import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apnap import Error, Unsupported
from apnap.riftbound.answers import actions_verdict, query_verdict
from apnap.riftbound.cards.packs import Status
from apnap.riftbound.kernel.action import parse_action
from apnap.riftbound.kernel.game import DecisionRequired
from apnap.riftbound.kernel.state import NOBODY
from apnap.riftbound.scripts.positions import Script
from apnap.riftbound.view import view_of

EXTRAS = ("accelerate", "extra", "repeat", "granted flow")


def random_game(library, chance, is_printed):
    entries = [e for e in library.entries.values() if bool(e.printed) == is_printed]
    cards = [e.card for e in entries if e.status is Status.FULL and not e.card.is_token]

    def some(count, *kinds):
        return chance.sample([each.name for each in cards if each.kind in kinds], count)

    fields = some(2, "battlefield")
    lines = ["riftbound position 1", f"battlefields: {'; '.join(fields)}"]
    for seat, field in zip("AB", fields, strict=True):
        runes = chance.choices(["Fury", "Calm", "Mind", "Body", "Chaos", "Order"], k=7)
        zones = {
            "legend": some(1, "legend"),
            "champion": some(1, "unit"),
            "hand": some(3, "spell") + some(2, "unit", "gear"),
            "deck": some(12, "unit", "spell", "gear"),
            "trash": some(2, "unit", "spell"),
            "base": some(2, "unit", "gear") + ["Gold"] * chance.randrange(2),
            "runes": runes,
            "rune deck": runes[:5],
        }
        if chance.random() < 0.8:
            hidden = [c.name for c in cards if any(a.keyword == "hidden" for a in c.abilities)]
            zones["hand"] += chance.sample(hidden, chance.randrange(2))
            zones[f"at {field}"] = some(1, "unit")
            zones[f"facedown at {field}"] = chance.sample(hidden, chance.randrange(2))
        lines += [f"{seat} {zone}: {'; '.join(names)}" for zone, names in zones.items()]
    return Script.parse("\n".join(lines), "random", library).start


def conceivable(game, chance, listed):
    """Actions made up from the names in the position, with no regard to the rules."""
    state = game.state
    things = [t for t in state.things.values() if "deck" not in t.zone]
    labels = sorted({state.label(each) for each in things})
    names = sorted({each.card.name for each in things})
    places = ["base", state.place_name(2), state.place_name(3)]
    units = sorted(each.unique_name for each in state.on_board("unit"))
    yield from ("pass", "end turn", "concede", "choose yes", "choose no", "choose none")
    for name in names:
        yield f"exhaust {name}"
        yield from (f"recycle {status} {name}" for status in ("ready", "exhausted"))
        for origin in ("hand", "champion", "trash", *places[1:]):
            yield f"hide {name}; from {origin}"
            yield f"play {name}; from {origin}"
        yield from (f"play {name}; with {extra}" for extra in EXTRAS)
    for label in labels:
        yield from (f"use {label}", f"choose {label}")
    for group in (group for size in (1, 2, 3) for group in combinations(units[:7], size)):
        yield f"move {' + '.join(group)}"
    # Each near miss keeps the start of a listed action, and makes up the rest.
    for action in chance.choices(sorted(listed), k=60):
        head, *parts = action.split("; ")
        for _ in range(chance.randint(1, 2)):
            part = chance.choice(
                [
                    f"target {chance.choice([*labels, 'none'])}",
                    f"target {chance.choice(units or labels)}",
                    f"target {' + '.join(chance.sample(labels, 2))}",
                    f"to {chance.choice(places)}",
                    f"with {chance.choice(EXTRAS)}",
                ]
            )
            same = [n for n, each in enumerate(parts) if each[:2] == part[:2]]
            at = chance.choice([*same, len(parts)])
            parts[at : at + 1] = [part]
        yield "; ".join([head, *parts])


def allowed_by_query(game, seat, texts):
    """Each action that the query allows, following up the ways that it says are open."""
    allowed = set()
    for text in texts:
        try:
            allowed.add(str(game.judge(seat, parse_action(text)).action))
        except DecisionRequired as required:
            if seat == game.to_act:
                allowed |= {str(game.judge(seat, parse_action(o)).action) for o in required.options}
        except Error:
            pass
    return allowed


def cards_owned(game):
    things = game.state.things.values()
    return Counter(t.owner for t in things if not t.is_ability and not t.card.is_token)


def check_a_game(library, seed, is_printed):
    chance = random.Random(seed)
    game = random_game(library, chance, is_printed)
    owned = cards_owned(game)
    for step in range(40):
        if game.state.winner != NOBODY:
            break
        actor, before = game.to_act, view_of(game)
        for seat in (0, 1) if step % 8 == seed % 8 else ():
            result = actions_verdict(game, library, seat).result
            listed = [each["action"] for each in result["actions"]]
            assert len(set(listed)) == len(listed)
            for each in chance.sample(result["actions"], min(len(listed), 6)):
                verdict = query_verdict(game, library, each["step"])
                assert (verdict.outcome, verdict.result["action"]) == ("supported", each["action"])
            assert allowed_by_query(game, seat, listed) == set(listed)
            made_up = allowed_by_query(game, seat, conceivable(game, chance, listed))
            unlisted = made_up - set(listed)
            assert [e for e in unlisted if not any(n in e for n in result["might_add"])] == []
        plans = [each for each in game.actions(actor).plans if each.action.verb != "concede"]
        verb = chance.choice(sorted({p.action.verb for p in plans} - {"recycle", "exhaust"}))
        try:
            after = game.step(
                actor, chance.choice([p.action for p in plans if p.action.verb == verb])
            )
        except Unsupported:  # A shuffle has made a card unknown.
            break
        assert view_of(game) == before
        assert cards_owned(after) == owned
        game = after


@settings(max_examples=15)
@given(seed=st.integers(0, 1 << 32))
def test_the_listed_actions_are_exactly_those_that_the_query_allows(practice, seed):
    check_a_game(practice, seed, is_printed=False)


@settings(max_examples=15)
@given(seed=st.integers(0, 1 << 32))
def test_so_they_are_with_printed_cards(printed, seed):
    check_a_game(printed, seed, is_printed=True)


def test_a_whole_list_worked_out_by_hand(script, practice):
    game, _ = script(
        "A runes: Fury; Calm | A hand: Spark; Snare; Giant | A base: Squire | A at Left: Page"
        "| B base: Wisp | B at Right: Fencer"
    ).play()
    result = actions_verdict(game, practice).result
    assert result["complete"]
    assert {each["action"] for each in result["actions"]} == {
        *(f"play Spark; target {each}" for each in ("Squire", "Page", "Fencer")),
        "hide Snare; to Left",
        "move Squire; to Left",
        "move Squire; to Right",
        "move Page; to base",
        *(
            f"{verb} {rune} Rune"
            for verb in ("exhaust", "recycle ready")
            for rune in ("Fury", "Calm")
        ),
        "end turn",
        "concede",
    }


@pytest.mark.parametrize(
    ("board", "might_add"),
    [
        ("A hand: Enigma", ["Enigma"]),
        ("A trash: Enigma", ["Enigma"]),
        ("A hand: ?", ["unknown card"]),
        ("A runes: ?", ["unknown rune"]),
        ("B hand: Enigma; ?", []),
        ("B base: Enigma (blank)", []),
    ],
)
def test_the_list_says_what_might_add_to_it(script, practice, board, might_add):
    verdict = actions_verdict(script(board).start, practice)
    assert verdict.outcome == "supported"
    assert (list(verdict.result["might_add"]), verdict.result["complete"]) == (
        might_add,
        not might_add,
    )


def test_a_card_in_play_that_is_not_modelled_leaves_every_answer_open(script, practice):
    game = script("A base: Squire | B base: Enigma").start
    listing = actions_verdict(game, practice)
    assert (listing.outcome, listing.result["might_forbid"]) == ("unsupported", ["Enigma"])
    for each in listing.result["actions"]:
        assert query_verdict(game, practice, each["step"]).outcome == each["outcome"]
    assert (
        query_verdict(game, practice, "A move Squire; to Left").result["otherwise"] == "supported"
    )
    assert query_verdict(game, practice, "B end turn").result["otherwise"] == "illegal"
    with pytest.raises(Unsupported, match="Enigma"):
        game.step(0, parse_action("end turn"))


def test_too_many_choices_make_the_list_incomplete_and_the_query_still_answers(script, practice):
    game = script("A pool: 2 energy | A hand: Cleaver | A base: Giant | B base: 30x Recruit").start
    assert "Cleaver" in actions_verdict(game, practice).result["might_add"]
    step = "play Cleaver; target Giant; target Recruit + Recruit #30"
    assert query_verdict(game, practice, step).outcome == "supported"


@pytest.mark.parametrize(
    ("step", "outcome", "rule"),
    [
        ("A play Spark; target Squire", "supported", "310.1.a"),
        ("B play Rally; target Squire", "illegal", "316.5.b"),
        ("A play Spark", "decision_required", "355"),
        ("A play Enigma", "unsupported", None),
        ("A play Sprak", "invalid_input", None),
        ("A play Spark; target Sqiure", "invalid_input", None),
        ("A play Spark; target Squire; target Giant", "invalid_input", None),
        ("A move Squire; to Nowhere", "invalid_input", None),
        ("A dance", "invalid_input", None),
    ],
)
def test_a_query_has_one_of_five_outcomes(script, practice, step, outcome, rule):
    game = script("A runes: Fury | A hand: Spark; Enigma | A base: Squire; Giant").start
    answer = query_verdict(game, practice, step).to_dict()
    assert answer["outcome"] == outcome
    assert rule in answer["rules"] if rule else not answer["rules"]
    assert answer["limits"]["rules_edition"] == "Riftbound Core Rules v1.4 (2026-06-18)"
    assert answer["limits"]["assumed_idle"] == ["Enigma"]
