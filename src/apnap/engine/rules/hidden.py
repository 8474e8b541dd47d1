"""Resampling what one player cannot know."""

from typing import Final, final

from mypy_extensions import i64

from apnap.engine.rules.layers import refresh
from apnap.engine.state.card import Card
from apnap.engine.state.choice import Guess
from apnap.engine.state.digest import fingerprint
from apnap.engine.state.flags import (
    ABILITY,
    ATTACKERS,
    BEING_SEARCHED,
    BLOCKERS,
    CARD_FLAGS,
    COMMANDER,
    COPY,
    FROM_OUTSIDE,
    RELAYER,
    TOKEN,
)
from apnap.engine.state.state import State
from apnap.engine.state.terms import EXILE, HAND, LIBRARY, SIDEBOARD, STACK, UNUSED

# Notes on a permanent for which something was chosen secretly: who knows, and which of how many.
SECRET_KEEPER: Final = "secret keeper"
SECRET: Final = "secret"
SECRET_OPTIONS: Final = "secret options"


@final
class _Identity:
    """Which card an object is: its definition, and whether a commander or from a sideboard."""

    def __init__(self, state: State, card: i64) -> None:
        self.card = state.card(card)
        self.flags: i64 = state.flags(card) & CARD_FLAGS
        if state.zone(card) == SIDEBOARD:
            self.flags |= FROM_OUTSIDE

    def give_to(self, state: State, card: i64) -> None:
        state.swap_definition(card, self.card)
        state.clear_flag(card, CARD_FLAGS)
        state.set_flag(card, self.flags)


def redraw(state: State, seat: i64, seed: int, guess: Guess | None) -> None:
    """Deal the cards that `seat` has not seen to the places they fill, and reseed the game.

    The objects stay where they are and swap definitions, so a list of hidden objects that a paused
    effect holds is still right. The deal depends only on what `seat` knows, which takes in the
    deck lists unless there is a `guess` at them.
    """
    state.seed_random(seed)
    state.scratch = None
    for owner in range(state.player_count):
        unseen = [
            card
            for zone in (HAND, EXILE, LIBRARY)
            for card in state.cards(owner, zone)
            if not state.is_seen_by(card, seat)
        ]
        face_down = unseen_face_down(state, owner, seat)
        outside = [c for c in state.cards(owner, SIDEBOARD) if not state.is_seen_by(c, seat)]
        identities = [_Identity(state, card) for card in unseen + face_down + outside]
        if guess is not None and guess.lists[owner]:
            _suppose(state, owner, seat, identities, guess)
        definitions = _deal_sideboard(state, outside, _in_order(identities))
        places = unseen.copy()
        for card in face_down:
            fitting = [each for each in definitions if could_be(state, card, each.card)]
            if len(fitting) in (0, len(definitions)):
                places.append(card)
            else:
                definition = fitting[state.random_below(len(fitting))]
                definitions.remove(definition)
                definition.give_to(state, card)
        state.shuffle_list(places)
        for index in range(len(places)):
            definitions[index].give_to(state, places[index])

        if state.has_player_flag(owner, BEING_SEARCHED):
            library = sorted(state.cards(owner, LIBRARY))
            state.shuffle_list(library)
            for card in library:
                state.reposition(card, 0)
    _redraw_secrets(state, seat)
    state.add_chore(RELAYER)
    if state.stage() != ATTACKERS and state.stage() != BLOCKERS:  # which take effect as a whole
        refresh(state)


def unseen_face_down(state: State, owner: i64, seat: i64) -> list[int]:
    return [
        card
        for card in state.permanents() + state.cards(0, STACK)
        if not state.is_seen_by(card, seat)
        and state.owner(card) == owner
        and not state.has_flag(card, TOKEN | COPY)
    ]


def could_be(state: State, card: i64, definition: Card) -> bool:
    """What was cast face down has an ability that allows that, and grants what this one has."""
    if state.play(card) is None:
        return True
    granted = len(state.details(card).base.kit.abilities)
    return any(len(morph.grants) == granted for morph in definition.traits.kit.morphs)


def seen_cards(state: State, owner: i64, seat: i64) -> list[int]:
    """The cards that a player brought to the game and that `seat` now knows, wherever they are."""
    return [
        card
        for card in range(state.player_count, state.entity_count())
        if state.owner(card) == owner
        and state.zone(card) != UNUSED
        and state.entity_of(state.ref(card)) == card
        and state.is_seen_by(card, seat)
        and not state.has_flag(card, TOKEN | COPY | ABILITY)
        and state.card(card).traits.types != 0  # an emblem has none
    ]


def _suppose(state: State, owner: i64, seat: i64, hidden: list[_Identity], guess: Guess) -> None:
    """Make the hidden cards those of a guessed list. Who has which commander is public."""
    known = [_Identity(state, card) for card in seen_cards(state, owner, seat)]
    known += [each for each in hidden if each.flags & COMMANDER]
    main = guess.lists[owner]
    for origin in (0, FROM_OUTSIDE):
        listed = guess.sideboards[owner] or main if origin else main
        left = listed.copy()
        for each in known:
            names = [card.name for card in left]
            if each.flags & FROM_OUTSIDE == origin and each.card.name in names:
                left.pop(names.index(each.card.name))
        needed = [] if origin else _take_fitting(state, unseen_face_down(state, owner, seat), left)
        for each in hidden:
            if each.flags == origin:
                left = left or listed.copy()  # a list that is too short is used again
                each.card = needed.pop() if needed else left.pop(state.random_below(len(left)))


def _take_fitting(state: State, face_down: list[int], cards: list[Card]) -> list[Card]:
    """One for each face-down object, so that a list that is too long keeps what those must be."""
    taken = []
    for card in face_down:
        fitting = [at for at in range(len(cards)) if could_be(state, card, cards[at])]
        if fitting:
            taken.append(cards.pop(fitting[state.random_below(len(fitting))]))
    return taken


def _in_order(identities: list[_Identity]) -> list[_Identity]:
    """By name, so that nothing is left of where the cards were. Most are copies of a few."""
    groups: dict[str, list[_Identity]] = {}
    for each in identities:
        group = groups.get(each.card.name)
        if group is None:
            groups[each.card.name] = [each]
        else:
            group.append(each)
            if group[-2].flags > each.flags or group[-2].card is not each.card:
                group.sort(key=_rank_of)
    return [each for name in sorted(groups) for each in groups[name]]


def _deal_sideboard(
    state: State, outside: list[int], identities: list[_Identity]
) -> list[_Identity]:
    """Fill a sideboard from the cards that began in it. Returns what is left for the game."""
    if outside:
        pool = [at for at in range(len(identities)) if identities[at].flags & FROM_OUTSIDE]
        state.shuffle_list(pool)
        dealt = pool[: len(outside)]
        for index in range(len(dealt)):
            identities[dealt[index]].give_to(state, outside[index])
        identities = [identities[at] for at in range(len(identities)) if at not in dealt]
    return identities


def _rank_of(identity: _Identity) -> tuple[int, str]:
    """Cards of one name can differ, if one has been changed for good."""
    return identity.flags, fingerprint(identity.card)


def _redraw_secrets(state: State, seat: i64) -> None:
    for card in state.permanents():
        notes = state.notes(card)
        keepers = notes.refs_of(SECRET_KEEPER)
        if keepers and keepers[0] != seat:
            secret = state.random_below(notes.number(SECRET_OPTIONS))
            state.set_notes(card, notes.with_number(SECRET, secret))
