"""Keywords about what a deck may hold, and what is done before the first turn."""

import re
from dataclasses import replace

from apnap.engine.mechanics.amounts import Arithmetic, Count
from apnap.engine.mechanics.conditions import AnyTrue, Compare, Exists, Untrue
from apnap.engine.mechanics.drawing import FOUND, Draw, Search
from apnap.engine.mechanics.establishing import IT
from apnap.engine.mechanics.filters import Among, IsType, Named, Not, OwnedBy
from apnap.engine.mechanics.keyword_abilities import Shorthand
from apnap.engine.mechanics.naming import Afterwards
from apnap.engine.mechanics.rare.mana_symbols import RepeatsManaSymbol
from apnap.engine.mechanics.rare.pregame import Companion, MinimumDeckSize
from apnap.engine.mechanics.rare.seats import StartingPlayer
from apnap.engine.mechanics.selectors import YOU, Every, Noted, Targeted, Those
from apnap.engine.mechanics.variety import Variety
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.abilities import Target, Triggered
from apnap.engine.state.pregame import PregameAction
from apnap.engine.state.terms import CARD_TYPES, LAND, TYPE_NAMES, names_in
from apnap.engine.state.words import Condition, Filter, Number, Selector
from apnap.formats.forge.translate.chain import chain_named
from apnap.formats.forge.translate.compose import all_of, negated
from apnap.formats.forge.translate.keywords.parts import ENTERS, Meaning
from apnap.formats.forge.translate.registry import keyword
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import IS_LAND, NOTED_IT, YOUR_HAND

_DECK_RULES = ("Partner", "Choose a Background", "Doctor's companion", "Friends forever")
_NEW_HAND = (
    "Any time you could mulligan and CARDNAME is in your hand, "
    "you may exile all the cards from your hand, then draw that many cards."
)
_STARTING_DECK = ("library", "command")


def _in_deck(*filters: Filter) -> Selector:
    return Every(all_of(OwnedBy(YOU), *filters), _STARTING_DECK)


_SPELLS = _in_deck(Not(IS_LAND))


def _only(filter_: Filter) -> Condition:
    return Untrue(Exists(_in_deck(negated(filter_))))


_DECK_CONDITIONS: dict[str, Condition] = {
    "DeckSizePlus20": Compare(
        Count(_in_deck()), ">=", Arithmetic(MinimumDeckSize(), "+", Number(20))
    ),
    "UniqueNames": Compare(Variety("names", _SPELLS), ">=", Count(_SPELLS)),
    "UniqueManaSymbols": _only(Not(RepeatsManaSymbol())),
    "SharesCardType": AnyTrue(
        tuple(_only(IsType(("land", name))) for name in names_in(CARD_TYPES & ~LAND, TYPE_NAMES))
    ),
}

keyword.constants(
    {
        **{name: [Shorthand(name.lower())] for name in _DECK_RULES},  # CR 702.124a
        "A deck can have any number of cards named CARDNAME.": [Shorthand("any number in a deck")],
        "CARDNAME can be your commander.": [Shorthand("can be your commander")],  # CR 903.3a
    }
)


@keyword(r"Partner:[\w &'-]+")
def _partner_group(scope: Scope) -> Meaning:
    return [Shorthand("partner")]


@keyword(r"DeckLimit:\d+:A deck can have up to \w+ cards named CARDNAME\.")
def _several_in_a_deck(scope: Scope) -> Meaning:
    """CR 113.6n. Legality takes the number from the card's text."""
    return [Shorthand("several in a deck")]


@keyword(re.escape(_NEW_HAND) + r"(?:\s*\(.*\))?")
def _new_hand(scope: Scope) -> Meaning:
    """CR 103.5b."""
    exchange = Afterwards(Move(YOUR_HAND, "exile"), IT, Draw(Count(NOTED_IT)))
    return [PregameAction("mulligan", exchange)]


@keyword(r"Partner with:([^:]+)(?::[^:]*)?")
def _partner_with(scope: Scope, name: str) -> Meaning:
    """CR 702.124j."""
    search = Search(
        Move(Noted(FOUND), "hand"), Named(name), player=Targeted(), optional=True, reveal=True
    )
    finding = Triggered(ENTERS, effect=search, targets=(Target(zones=("players",)),))
    return [Shorthand("partner with", (replace(finding, text=f"Partner with {name}"),))]


@keyword(r"Companion:Special:(\w+):.*")
def _special_companion(scope: Scope, name: str) -> Meaning | None:
    return [Companion(_DECK_CONDITIONS[name])] if name in _DECK_CONDITIONS else None


@keyword(r"Companion:(?!Special)([^:]+):.*")
def _companion(scope: Scope, valid: str) -> Meaning:
    return [Companion(_only(scope.filter(valid)))]


@keyword(r"MayEffectFromOpeningHand:(\w+)(:!PlayFirst)?")
def _opening_action(scope: Scope, name: str, unless_first: str | None) -> Meaning | None:
    """CR 103.6."""
    action = chain_named(scope, name)
    plays_later = Exists(Those(YOU, Not(Among(StartingPlayer())))) if unless_first else None
    return None if scope.targets else [PregameAction("opening_hand", action, condition=plays_later)]
