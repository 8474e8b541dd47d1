"""Matching each "target ..." of a card's text with a target of its translation.

It compares the qualities that scripts are known to get wrong, and reads no other part of a phrase.
"""

import re

from apnap.engine.mechanics.filters import (
    ControlledBy,
    HasStatus,
    IsColor,
    IsSubtype,
    IsType,
    Not,
    OwnedBy,
)
from apnap.engine.mechanics.plays import IsPlay
from apnap.engine.mechanics.selectors import Opponents
from apnap.engine.state.abilities import Target
from apnap.engine.state.card import words_within
from apnap.engine.state.terms import COLOR_NAMES
from apnap.engine.state.words import ANYTHING, Number, Word
from apnap.formats.forge.translate.compose import equal

_PHRASE = re.compile(
    r"(?<!the )(?<!its )(?<!that )(?<!each )(?<!single )(?<!n't )(?<!must )(?<!could )"
    r"(?<!new )(?<!chosen )"
    r"(?P<fewer>up to (?:\w+|that many) |any number of )?(?P<other>another |other )?"
    r"\btarget (?!of |to another |beyond|a |an |only|if |it\b|this|for |you\b)(?P<noun>[\w/+ '-]+)"
)
_NOUN_END = re.compile(
    r" (?:and|or up|to|gets?|gains?|deals?|fights?|each|onto|on|into|for|if|unless|until|equal"
    r"|can't|becomes?|has|with|where|as|that|than|loses?|draws?|can|may|attached|whose|is|at"
    r"|it's|the same"
    r"|\w+s(?<!controls)(?<!'s) (?:a|an|the|their|all|x))\b.*"
)
_TYPES = ("artifact", "creature", "enchantment", "land", "planeswalker", "legendary", "basic")
_STATUSES = ("token", "tapped", "attacking", "blocking")
_KINDS = (*_TYPES, *COLOR_NAMES, *_STATUSES)


def unmatched_targets(words: list[Word], text: str) -> list[str]:
    """The phrases, in lower-case `text`, that none of the targets among `words` lives up to."""
    offered = [_qualities_of(word) for word in words if isinstance(word, Target)]
    unmatched = []
    for phrase in _PHRASE.finditer(text):
        noun = _NOUN_END.sub("", phrase["noun"])
        wanted = _qualities_in(noun) | {key for key in ("fewer", "other") if phrase[key]}
        is_loose = re.search(r"\b(may|x|divided|distribute|up to|any number)\b", text)
        barred = ({"opponent"} if noun.startswith("player") else set()) | (
            set() if is_loose else {"none needed"}
        )
        if not any(wanted <= each and not barred & each for each in offered):
            closest = min((wanted - each or barred & each for each in offered), key=len, default=())
            unmatched.append(min(closest, default="target"))
    return unmatched


def _qualities_in(noun: str) -> set[str]:
    if noun.startswith(("player", "opponent")):
        return {"opponent"} if noun.startswith("opponent") else set()
    kind, *_ = re.split(r" (?:you|from|in|an opponent|your)\b", noun)
    names = {re.sub(r"(?<=[dtenr])s$", "", word) for word in kind.split()}
    found = {name for name in names if name.removeprefix("non") in _KINDS}
    if re.search(r"you (control|own)\b|your graveyard", noun):
        found.add("yours")
    if re.search(r"opponents? controls?|opponent's graveyard|you don't control", noun):
        found.add("theirs")
    return found


def _qualities_of(target: Target) -> set[str]:
    words = words_within(target.filter)
    found = {name for word in words for name in _names(word)}
    found |= {
        f"non{name}"
        for word in words
        if isinstance(word, Not)
        for inner in words_within(word)
        for name in _names(inner)
    }
    if any(isinstance(word, IsSubtype) for word in words):  # a subtype implies its card type
        found |= {"artifact", "creature", "enchantment", "land", "planeswalker"}
    if any(isinstance(word, (ControlledBy, OwnedBy)) or _has_player(word) for word in words):
        found |= {"yours", "theirs"}
    if "players" in target.zones and any(isinstance(word, Opponents) for word in words):
        found.add("opponent")
    is_single = isinstance(target.most, Number) and target.most.number == 1
    if not is_single or any(isinstance(word, Not) for word in words):
        found.add("other")
    if not equal(target.least, target.most) or not isinstance(target.least, Number):
        found.add("fewer")
    if isinstance(target.least, Number) and target.least.number == 0:
        found.add("none needed")
    return found


def _has_player(word: Word) -> bool:
    return isinstance(word, IsPlay) and word.player is not ANYTHING


def _names(word: Word) -> tuple[str, ...]:
    if isinstance(word, IsType):
        return word.types
    if isinstance(word, IsColor):
        return word.colors
    return word.statuses if isinstance(word, HasStatus) else ()
