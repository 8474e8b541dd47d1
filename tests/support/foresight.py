"""Checks the goldfish outlook against play: nothing that a line goes on to do was out of reach.

Run it for a longer audit on Forge's cards: python tests/support/foresight.py DECKS [FIRST_SEED]
"""

import functools
import random
import sys

import apnap
from apnap.api.labels import describe_choice, describe_move
from apnap.engine.state.choice import ACTIVATE_MANA, verb_of
from apnap.engine.state.terms import BATTLEFIELD, GRAVEYARD, HAND, LAND, STACK
from apnap.goldfish.deadline import Deadline
from apnap.goldfish.deaths import out_of_reach
from apnap.goldfish.properties import Property
from apnap.goldfish.quests import Quests
from apnap.goldfish.reading.promises import Reader
from apnap.goldfish.search.chronicle import CAST, entries
from apnap.goldfish.search.needs import LANDS, MANA, TO_HOLD, TO_PLAY, Need
from apnap.goldfish.search.outlook import Outlook
from apnap.goldfish.state import State
from apnap.goldfish.table import Start, Table
from apnap.proof.fuzzing.decks import Pool

NEVER = Property(Deadline("by", "end_step", 5), "state.life > 1_000_000")


def audit(deck, seeds, has_instants=False):
    """How many positions had anything proved of them, and the faults."""
    table = Table(deck, Start())
    quests = Quests(table, [NEVER], False, has_instants)
    quest, claims, faults = quests.quest(), 0, []
    need_of = functools.cache(quests.need_of_permanents)
    for seed in seeds if quests.can_foresee else ():
        later, counted, steps = {}, {}, list(wander(table, quest.watch, seed))
        for position, _ in reversed(steps):
            turn = position.turns_taken(0)
            for sort, card, count in achieved(position, table.cards):
                later[sort, card, count] = Need(0, turn, sort, [card] * bool(card), count)
            for words, count in gathered(position):
                counted[words, count] = turn
            if position.choice.kind != "priority" or position.count(0, STACK):
                continue
            far = Need(0, turn + 1, MANA, [], 30)
            claims += Outlook(position, quest.promises, [far]).first_hopeless() is not None
            # A card that is needed is paid for, and one that is not may be taken as free.
            needs = list(later.values())
            groups = [
                needs,
                [each for each in needs if not each.cards],
                *([each] for each in needs if each.cards and each.turn > turn),
                *([need_of(0, by, words, n)] for (words, n), by in counted.items() if by > turn),
            ]
            found = (Outlook(position, quest.promises, each).first_hopeless() for each in groups)
            if need := next(filter(None, found), None):
                moves = [describe_move(describe_choice(at), index)[:70] for at, index in steps]
                line = "; ".join(move for move in moves if not move.startswith("Pass"))
                faults.append(f"seed {seed}, from turn {turn}: {out_of_reach(need)}, but: {line}")
                break
    return claims, faults


def wander(table, watch, seed):
    """The positions of a line that mostly does something where it can, each with its move."""
    state, chance = table.game(seed, watch), random.Random(seed)
    for _ in range(200):
        choice = state.choice
        if choice is None or watch.is_decided(state):
            return
        options = watch.searched(state, choice)
        if choice.kind == "priority" and chance.random() < 0.93:
            options = [i for i in options[1:] if verb_of(choice.values[i]) != ACTIVATE_MANA] or [0]
        index = chance.choice(options)
        yield state.clone(), index
        watch.take(state, index)


def achieved(state, deck):
    yield LANDS, None, State(state).lands_in_play()
    if state.choice.kind == "priority":
        yield MANA, None, State(state).available_mana
    played = [state.card(each) for each in state.cards(0, BATTLEFIELD)]
    played += [entry.card for entry in entries(state, 1 << CAST)]
    held = [state.card(each) for zone in (HAND, GRAVEYARD) for each in state.cards(0, zone)]
    for sort, cards in ((TO_PLAY, played), (TO_HOLD, held)):
        yield from ((sort, card, 0) for card in cards if card in deck)


def gathered(state):
    cards = []
    State(state).count_on_battlefield(cards.append)
    for words in ((), ("Creature",), ("Artifact",)):
        if count := sum(all(word in card.type_line for word in words) for card in cards):
            yield words, count


def bounded_deck(cards, seed):
    """Cheap cards whose gains are taken to be bounded, since the others prune nothing."""
    chance, pool, counts = random.Random(seed), Pool(cards), {}
    colors = 1 << chance.randrange(5) | 1 << chance.randrange(5)
    while len(counts) < 14:
        is_land = len(counts) < 3
        card = pool.draw(chance, LAND if is_land else ~LAND, colors)
        uses = Reader([card], [], True).of_card(card).in_hand
        if all(use.price <= 4 and is_bounded(use.gain) for use in uses):
            if len(counts) % 2 or any(not use.gain.is_nothing() for use in uses):
                counts[card.name] = 2
    for land in pool.basics_for(colors, 14):
        counts[land.name] = counts.get(land.name, 0) + 1
    return apnap.Deck(counts, cards)


def is_bounded(gain):
    return not gain.is_wild and all(use.needs or is_bounded(use.gain) for use in gain.uses)


if __name__ == "__main__":
    count, first = int(sys.argv[1]), int([*sys.argv, 0][2])
    cards, claims, faults = apnap.Cards.load(), 0, 0
    for number in range(first, first + count):
        made, found = audit(bounded_deck(cards, number), range(6), has_instants=number % 3 == 0)
        claims, faults = claims + made, faults + len(found)
        print(*(f"deck {number}, {each}\n" for each in found[:1]), end="", flush=True)
    print(f"{claims:,} positions with something proved, {faults} faults")
    sys.exit(bool(faults))
