"""Making a scripted declaration of attackers or blockers, which the game asks for piecemeal."""

from collections.abc import Sequence
from typing import NamedTuple

from apnap.engine.rules import loop
from apnap.engine.state.choice import Choice
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, NOBODY
from apnap.proof.driving.references import Labels, Ref, objects_in, stand_in

COMBAT_KINDS = ("attack", "block")


class Pairing(NamedTuple):
    """`card` is to attack or block `foe`."""

    card: Ref
    foe: Ref


class Fit(NamedTuple):
    """The pairing at `place` is made by answering `value`, which stands for `meant`."""

    place: int
    value: int
    meant: int


def fits(state: State, labels: Labels, choice: Choice, pairings: Sequence[Pairing]) -> list[Fit]:
    """The ways in which the creature that is being asked about can make one of the pairings."""
    found = []
    for place, (card, foe) in enumerate(pairings):
        if choice.subject in card.among(state, labels, state.cards(choice.player, BATTLEFIELD)):
            for meant in _meant(state, labels, choice, foe):
                value = stand_in(state, meant, choice.values)
                if value != NOBODY and (value == meant or foe.nth or foe.name.startswith("@")):
                    found.append(Fit(place, value, meant))
    return found


def _meant(state: State, labels: Labels, choice: Choice, foe: Ref) -> list[int]:
    """With no name, an attack is on a player."""
    if choice.kind == "block":
        return foe.among(state, labels, fighters(state, "attack"))
    foes = [each for each in choice.values if each != NOBODY]
    return foe.among(state, labels, foes) if foe.name else list(filter(state.is_player, foes))


def declining(choice: Choice) -> int:
    return NOBODY if NOBODY in choice.values else choice.values[0]


def fighters(state: State, kind: str) -> list[int]:
    is_fighting = state.is_attacking if kind == "attack" else state.is_blocking
    return [card for card in objects_in(state, BATTLEFIELD) if is_fighting(card)]


def is_made(state: State, labels: Labels, pairing: Pairing, card: int) -> bool:
    """Whether a creature that has been declared makes the pairing."""
    is_opposed = not pairing.foe.name or pairing.foe.fits(
        state, labels, state.find(state.foe(card))
    )
    return is_opposed and pairing.card.fits(state, labels, card)


def drags_others_in(
    state: State, labels: Labels, choice: Choice, pairings: Sequence[Pairing], fit: Fit
) -> bool:
    """Whether making the pairing forces creatures to join that the script does not name.

    It is then not legal as scripted, as when one creature is to block an attacker with menace.
    """
    if NOBODY not in choice.values:
        return False
    rest = [each for place, each in enumerate(pairings) if place != fit.place]
    dragged = _unscripted(state, labels, choice, fit.value, rest, pairings)
    return dragged > 0 and dragged > _unscripted(state, labels, choice, NOBODY, rest, pairings)


def _unscripted(
    state: State,
    labels: Labels,
    first: Choice,
    value: int,
    rest: list[Pairing],
    pairings: Sequence[Pairing],
) -> int:
    trial, left = state.clone(), rest.copy()
    loop.answer(trial, value)
    while (choice := trial.choice) is not None and choice.kind == first.kind:
        found = fits(trial, labels, choice, left)
        if found:
            del left[found[0].place]
        loop.answer(trial, found[0].value if found else declining(choice))
    scripted = len(pairings) - len(left) - (value == NOBODY)
    joined = [
        each for each in fighters(trial, first.kind) if each not in fighters(state, first.kind)
    ]
    for pairing in left:  # A creature with one option was not asked.
        scripted += any(is_made(trial, labels, pairing, card) for card in joined)
    return len(joined) - scripted
