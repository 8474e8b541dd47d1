"""What a `.pzl` position says has happened before it: links, levels, speed and kept mana."""

from collections.abc import Collection, Mapping

from apnap.core.errors import Unsupported, not_modelled
from apnap.engine.mechanics.rare.designations import Suspect
from apnap.engine.mechanics.rare.speed import ChangeSpeed
from apnap.engine.mechanics.rare.the_ring import count_temptations
from apnap.engine.mechanics.relations import ExiledWith
from apnap.engine.mechanics.selectors import Noted
from apnap.engine.rules.asking import Paused
from apnap.engine.rules.mana_pool import add_mana
from apnap.engine.rules.turn import begin_step, end_step
from apnap.engine.state import flags, terms
from apnap.engine.state.abilities import ManaRider
from apnap.engine.state.card import Card, words_within
from apnap.engine.state.context import CHOSEN, EXILED_BY, Context
from apnap.engine.state.mana_cost import MOST_OF_A_TYPE, mana_of
from apnap.engine.state.state import State
from apnap.engine.state.words import Number
from apnap.formats.forge.translate.keywords.growth import LEVELS_GAINED
from apnap.formats.forge.translate.references.defined import CHOSEN_CARD
from apnap.formats.pzl import CardSpec, Seat

_KEPT_THIS_TURN = ManaRider("end_of_turn")


def _noted(spec: CardSpec) -> list[tuple[str, str, tuple[int, ...]]]:
    """Each attribute that lists objects, with the note that a translated script keeps them in."""
    lists = [
        ("RememberedCards", "remembered", spec.remembered),
        ("Imprinting", "imprinted", spec.imprinted),
        ("ChosenCards", CHOSEN_CARD.name, spec.chosen_cards),
    ]
    return [each for each in lists if each[2]]


def unread_notes(card: Card, spec: CardSpec, exiled: Collection[int | None]) -> list[str]:
    """The links that the card's model would never look at, and that would so be lost.

    `exiled` has the ids of what is `ExiledWith` it. A position often links those in two ways.
    """
    noted = _noted(spec)
    if not noted and not exiled:
        return []
    words = words_within(card)
    read = {word.name for word in words if isinstance(word, Noted) and word.on_source}
    reached = {each for _, note, ids in noted if note in read for each in ids}
    if any(isinstance(word, ExiledWith) for word in words):
        reached.update(each for each in exiled if each is not None)
        exiled = ()
    links = [*((attribute, ids) for attribute, _, ids in noted), ("ExiledWith", exiled)]
    unread = [attribute for attribute, ids in links if not reached.issuperset(ids)]
    return [f"card attribute {attribute!r} for this card" for attribute in unread]


def give_past(state: State, card: int, spec: CardSpec, entities: Mapping[int, int]) -> None:
    """Raises ValueError, with the cause, if the object cannot have it."""
    notes = state.notes(card)
    for _, note, ids in _noted(spec):
        notes = notes.with_refs(note, tuple(state.ref(entities[each]) for each in ids))
    if spec.exiled_with is not None:
        if state.zone(card) != terms.EXILE:
            raise ValueError("has ExiledWith, but is not in exile")
        notes = notes.with_refs(EXILED_BY, (state.ref(entities[spec.exiled_with]),))
    if spec.class_level > 1:
        if not state.traits(card).has_subtype("Class"):
            raise ValueError("is no Class, and so has no level")
        notes = notes.with_number(LEVELS_GAINED, spec.class_level - 1)
    if spec.named_card is not None:
        notes = notes.with_word(CHOSEN + "name", spec.named_card)
    if notes is not state.notes(card):
        state.set_notes(card, notes)
    if spec.suspected:
        Suspect().resolve(state, Context(state.ref(card), state.controller(card), None))


def give_standing(state: State, seat: int, player: Seat) -> None:
    ctx = Context(state.ref(seat), seat, None)
    if player.temptations:
        count_temptations(state, seat, player.temptations)
    if player.speed:
        ChangeSpeed(Number(player.speed)).resolve(state, ctx)
    for mana_type, letter in enumerate(terms.MANA_LETTERS):
        count = player.persistent_mana.count(letter)
        if count > MOST_OF_A_TYPE:
            piece = f"more than {MOST_OF_A_TYPE:,} of one type"
            raise Unsupported(f"p{seat}persistentmana: {piece}", {"persistentmana": [piece]})
        if count:
            add_mana(state, ctx, seat, mana_of(mana_type, count), None, _KEPT_THIS_TURN)


def advance(state: State, step: int, source: str) -> None:
    """Have `step` be about to begin. What triggers on the way goes on the stack in that step."""
    if state.step() == step:
        return
    try:
        while not state.is_over() and (state.step(), state.stage()) != (step, flags.BEGIN_STEP):
            if state.step() == terms.DECLARE_ATTACKERS:
                raise Paused
            (begin_step if state.stage() == flags.BEGIN_STEP else end_step)(state)
    except Paused:
        piece = "key 'activephaseadvance' past combat or a choice"
        raise not_modelled({source: [piece]}) from None
