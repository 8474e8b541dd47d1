"""Goldfish runs on a few shuffles, and on positions."""

import apnap
from apnap.goldfish.properties import read_property
from apnap.goldfish.table import Start
from apnap.goldfish.trials import BATCH, Effort, Tester

STARTER = apnap.Cards.starter()


def fisher(deck, *texts, start=None, cards=STARTER, **effort):
    deck = apnap.Deck(deck, cards) if isinstance(deck, dict) else deck
    properties = [read_property(text, deck) for text in texts]
    return Tester(deck, properties, start or Start(), Effort(**effort))


def trials(tester, games):
    batches = (range(first, min(first + BATCH, games)) for first in range(0, games, BATCH))
    return [trial for seeds in batches for trial in tester.trials(seeds)]


def from_position(lines, *texts, cards=STARTER, commanders=None, **effort):
    """The trial of a position in the player's third turn, over a library of Plains."""
    head = ["[state]", "turn=5", "activeplayer=p0", "activephase=MAIN1"]
    head += [f"{life}=20" for life in ("p0life", "p1life") if life not in lines]
    start = Start(position="\n".join(head + [line.strip() for line in lines.strip().split("\n")]))
    deck = apnap.Deck({"Plains": 20}, cards, commanders=commanders)
    effort = {"nodes": 20_000, "worlds": 0} | effort
    return fisher(deck, *texts, start=start, **effort).trials([0])[0]
