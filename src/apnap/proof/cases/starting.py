"""The game that a case begins with: its position, or a deal from its decks."""

import functools
from collections import Counter

from apnap.api.cards import Cards, with_card_file
from apnap.api.deck import Deck
from apnap.api.game import Game
from apnap.api.puzzles import arrange
from apnap.core.errors import InvalidInput, Unsupported, not_modelled
from apnap.engine.rules import loop
from apnap.formats.card_json.files import CardFile
from apnap.formats.pzl import CardSpec, Position, TokenScript
from apnap.proof.cases.case import Can, Case
from apnap.proof.driving.phrases import Act
from apnap.proof.driving.session import Session


def pool_for(case: Case, cards: Cards) -> Cards:
    return _including(cards, case.own_cards, case.source) if case.own_cards else cards


@functools.lru_cache(maxsize=4)
def _including(cards: Cards, text: str, source: str) -> Cards:
    return with_card_file(cards, CardFile(text, source))


def acts_of(case: Case) -> list[Act]:
    statements = [line.statement for line in case.lines]
    acts = [each.act if isinstance(each, Can) else each for each in statements]
    return [each for each in acts if isinstance(each, Act)]


def start(case: Case, cards: Cards) -> Session:
    position, options = case.position, case.options
    if isinstance(position, str):
        raise Unsupported(position)
    supplied = [act.move.card for act in acts_of(case) if act.is_new and act.move is not None]
    _check_pool(case, position, supplied, cards)
    mana = options.mana or "manual"
    if options.decks:
        decks = [
            Deck(
                Counter(main),
                cards,
                sideboard=_names(seat.sideboard),
                commanders=_names(seat.command),
            )
            for main, seat in zip(options.decks, position.seats, strict=True)
        ]
        game = Game(
            decks,
            options.seed,
            variant=options.variant,
            stops="all",
            mana=mana,
            first_player=options.first_player,
        )
        return Session(game._timeline.state, {})
    later = [cards.definition(name) for name in supplied]
    state, ids = arrange(position, cards, options.seed, "all", mana, None, later)
    state.is_journaling = True
    loop.run(state)
    return Session(state, {f"@{number}": entity for number, entity in ids.items()})


def _names(specs: tuple[CardSpec, ...]) -> Counter[str]:
    return Counter(str(spec.card) for spec in specs)


def _check_pool(case: Case, position: Position, supplied: list[str], cards: Cards) -> None:
    """A name that only the starter pool lacks is no mistake in the case."""
    given = [spec.card for _, _, spec in position.cards()]
    names = [each for each in given if isinstance(each, str)]
    names += supplied + [name for deck in case.options.decks for name in deck]
    lacking = [name for name in dict.fromkeys(names) if name not in cards]
    if cards.forge is None:
        lacking += [each.stem for each in given if isinstance(each, TokenScript)]
        if lacking:
            piece = "it is not in the starter pool (`apnap cards fetch` brings Forge's cards)"
            raise not_modelled({name: [piece] for name in lacking})
    for name in lacking:
        try:
            cards.spelled(name)
        except InvalidInput as error:
            raise InvalidInput(f"{case.where}: {error}") from None
