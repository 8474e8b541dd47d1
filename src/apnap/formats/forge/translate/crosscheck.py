"""Refusing scripts that plainly leave out something that their own card says.

A few of Forge's scripts do, and every line of them would otherwise translate. The card's text is
used only to refuse, and only where no word of the translation could stand for the phrase.
"""

import re
from collections.abc import Callable

from apnap.engine.mechanics.choosing import ChooseNumber, ChooseOption
from apnap.engine.mechanics.flow import May, MayPay
from apnap.engine.mechanics.zone_changes import Destroy, Move
from apnap.engine.state.abilities import Keyword
from apnap.engine.state.card import Card, words_within
from apnap.engine.state.statics import RuleChange
from apnap.engine.state.words import Word

_Test = Callable[[list[Word]], bool]


def _moves_to(words: list[Word], zone: str) -> list[Move]:
    return [word for word in words if isinstance(word, Move) and word.to == zone]


def _all_moves(zone: str, is_lacking: Callable[[Move], bool]) -> _Test:
    def test(words: list[Word]) -> bool:
        moves = _moves_to(words, zone)
        return bool(moves) and all(is_lacking(move) for move in moves)

    return test


def _allows_regeneration(words: list[Word]) -> bool:
    destroying = [word for word in words if isinstance(word, Destroy)]
    has_rule = any(isinstance(word, RuleChange) for word in words)
    return bool(destroying) and not has_rule and all(word.can_regenerate for word in destroying)


def _offers_nothing(words: list[Word]) -> bool:
    return not any(
        isinstance(word, (May, MayPay, ChooseOption, ChooseNumber, RuleChange, Keyword))
        or getattr(word, "up_to", False)
        or getattr(word, "optional", False)
        for word in words
    )


_LACKS: dict[str, tuple[str, _Test]] = {
    "can't be regenerated": ("can't be regenerated", _allows_regeneration),
    "may": (r"you may (put|remove) (?!up to|any number)", _offers_nothing),
    "tapped": (
        "onto the battlefield tapped",
        _all_moves("battlefield", lambda move: not move.arrival.tapped),
    ),
    "under your control": (
        r"^(?!.*(you own|your graveyard)).*\breturn [^.]* to the battlefield under your control",
        _all_moves("battlefield", lambda move: move.controller is None),
    ),
    "in a random order": (
        "in a random order",
        _all_moves("library", lambda move: not move.is_random),
    ),
    "on the bottom": (r"rest on the bottom", _all_moves("library", lambda move: not move.bottom)),
    "face down": (
        r"\bexiles? [^.]* face down",
        _all_moves("exile", lambda move: not move.face_down),
    ),
}


def omissions(card: Card) -> list[str]:
    """The phrases of the card's text that its translation does not carry out."""
    text = re.sub(r"\([^)]*\)", "", card.text).replace("\n", " ").lower()
    return [
        f'script that leaves out "{phrase}"'
        for phrase, (pattern, is_lacking) in _LACKS.items()
        if re.search(pattern, text) and is_lacking(words_within(card))
    ]
