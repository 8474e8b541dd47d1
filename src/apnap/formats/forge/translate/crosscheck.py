"""Refusing scripts that plainly leave out something that their own card says.

A few of Forge's scripts do, and every line of them would otherwise translate. The card's text is
used only to refuse, and only where no word of the translation could stand for the phrase.
"""

import re
from collections.abc import Callable

from apnap.engine.mechanics.amounts import NotedNumber
from apnap.engine.mechanics.choosing import ChooseNumber, ChooseOption
from apnap.engine.mechanics.cost_parts import PayWith
from apnap.engine.mechanics.counter_effects import DistributeCounters, PutCounters, RemoveCounters
from apnap.engine.mechanics.damage import DealDamage, DealDividedDamage
from apnap.engine.mechanics.drawing import Reveal, RevealedUntil, Search
from apnap.engine.mechanics.filters import Among, ControlledBy, IsType, Not, OwnedBy
from apnap.engine.mechanics.flow import May, MayPay
from apnap.engine.mechanics.life_totals import GainLife
from apnap.engine.mechanics.noting import Noting
from apnap.engine.mechanics.patterns import Moves
from apnap.engine.mechanics.rare.attaching import AttachmentsOf
from apnap.engine.mechanics.rare.cost_parts import Behold
from apnap.engine.mechanics.rare.counter_kinds import PutEachKind
from apnap.engine.mechanics.rare.damage import DealWithOverflow
from apnap.engine.mechanics.rare.loops import ForEachShare, RepeatWhile
from apnap.engine.mechanics.rare.occasions import CameFrom
from apnap.engine.mechanics.rare.secrets import ChooseSecretly, RevealSecret
from apnap.engine.mechanics.relations import AttachedTo
from apnap.engine.mechanics.selectors import SOURCE, Noted, Pick, Targeted
from apnap.engine.mechanics.stack_effects import CastNow
from apnap.engine.mechanics.zone_changes import Destroy, Move
from apnap.engine.state.abilities import Keyword, Mode, Resolvable, Target
from apnap.engine.state.card import Card, words_within
from apnap.engine.state.easing import Relief
from apnap.engine.state.statics import RuleChange
from apnap.engine.state.words import NOTHING, CostPart, Word
from apnap.formats.forge.translate.printed import without_reminders
from apnap.formats.forge.translate.target_phrases import unmatched_targets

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
        isinstance(
            word, (May, MayPay, ChooseOption, ChooseNumber, RuleChange, Keyword, PutEachKind)
        )
        or getattr(word, "up_to", False)
        or getattr(word, "optional", False)
        for word in words
    )


def _has_no(*kinds: type[Word]) -> _Test:
    return lambda words: not any(isinstance(word, kinds) for word in words)


def _has_none_with(*fields: str) -> _Test:
    return lambda words: not any(getattr(word, field, False) for word in words for field in fields)


def _reveals_nothing(words: list[Word]) -> bool:
    return not any(
        isinstance(word, (Reveal, RevealedUntil, RuleChange, Behold, RevealSecret, ChooseSecretly))
        or (isinstance(word, PayWith) and word.action == "reveal")
        or (isinstance(word, Search) and word.reveal)
        for word in words
    )


def _spares_the_source(words: list[Word]) -> bool:
    return any(
        isinstance(inner, Not) and isinstance(inner.filter, Among) and inner.filter.of is SOURCE
        for word in words
        if isinstance(word, PutCounters)
        for inner in words_within(word.on)
    )


def _targets_no_planeswalker(words: list[Word]) -> bool:
    return not any(isinstance(word, IsType) and "planeswalker" in word.types for word in words)


def _fixes_every_number(words: list[Word]) -> bool:
    choosing = (
        ChooseNumber,
        ChooseOption,
        CastNow,
        Target,
        CostPart,
        Relief,
        RepeatWhile,
        RuleChange,
    )
    return _has_no(*choosing)(words) and _has_none_with("up_to")(words)


def _has_no_choice_of_recipient(words: list[Word]) -> bool:
    is_picked = any(isinstance(word, DealDamage) and isinstance(word.to, Pick) for word in words)
    return not is_picked and _has_no(May, ChooseOption)(words) and _has_none_with("up_to")(words)


def _never_reads_notes(words: list[Word]) -> bool:
    is_read = any(isinstance(word, (Noted, NotedNumber)) for word in words)
    return not is_read and not _has_no(Noting)(words) and _has_no(May, MayPay)(words)


def _removes_in_full(words: list[Word]) -> bool:
    return any(isinstance(word, RemoveCounters) and not word.up_to for word in words)


_LACKS: dict[str, tuple[str, _Test]] = {
    "reveal": (r"\breveals? (?!—)", _reveals_nothing),
    "any number": (
        r"\b(attach|put|return|exile|choose) (any number of|up to(?! \w+ \{p\}))",
        _fixes_every_number,
    ),
    "each creature": (r"^(?!.*other).*counters? on each creature you control", _spares_the_source),
    "any target": (r"\bany target\b", _targets_no_planeswalker),
    "each opponent": (
        r"each opponent [^.]* exiles the rest",
        _all_moves("exile", lambda move: _has_no(ControlledBy, OwnedBy)(words_within(move.what))),
    ),
    "entered from": (
        r"entered from your library",
        lambda words: (
            _has_no(CameFrom)(words)
            and not any(isinstance(w, Moves) and "library" in w.origins for w in words)
        ),
    ),
    "up to": (r"remove up to", _removes_in_full),
    "if you do": (r"\. if you do,", _never_reads_notes),
    "a tapped token": (r"\bcreates? \w+ tapped", _has_none_with("tapped")),
    "{T}": (r"\{t\}[^.|\"]*:", _has_none_with("tap")),
    "deals damage": (
        r"\bit deals \d+ damage(?![^.]*instead)",
        _has_no(DealDamage, DealDividedDamage, DealWithOverflow),
    ),
    "you gain life": (r"\. you gain \d+ life", _has_no(GainLife)),
    "you control": (r"\bon each [\w ]+ you control", _has_no(ControlledBy)),
    "permanent card": (r"for an? \w+ permanent card", _has_no(IsType)),
    "nonland": (r"\b(all|each) nonland", _has_no(Not)),
    "or a planeswalker": (
        r"to that player or a planeswalker",
        _has_no_choice_of_recipient,
    ),
    "was attached": (
        r"that (was|were) attached",
        lambda words: not _has_no(AttachedTo)(words) and _has_no(AttachmentsOf)(words),
    ),
    "booster": (r"\bbooster\b(?! [\w—])", lambda words: True),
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
        r"\bexiles? (?![^.]*then return)[^.]* face down",
        _all_moves("exile", lambda move: not move.face_down),
    ),
}


def _ignores_a_target(words: list[Word]) -> bool:
    using = (Targeted, DealDividedDamage, DistributeCounters, ForEachShare)
    return any(
        word.targets and _has_no(*using)(words_within(word))
        for word in words
        if isinstance(word, (Resolvable, Mode)) and word.effect is not NOTHING
    )


def omissions(card: Card) -> list[str]:
    """The phrases of the card's text that its translation does not carry out."""
    text = without_reminders(card.text).replace(card.name, "~").replace("\n", " | ").lower()
    words = words_within(card)
    found = [
        f'script that leaves out "{phrase}"'
        for phrase, (pattern, is_lacking) in _LACKS.items()
        if re.search(pattern, text) and is_lacking(words)
    ]
    found += [f"target unlike its text: {each}" for each in unmatched_targets(words, text)]
    is_only_a_test = "chooses target player who" in text  # that there is such a player
    if text and not is_only_a_test and _ignores_a_target(words):
        found.append("target that nothing uses")
    return list(dict.fromkeys(found))
