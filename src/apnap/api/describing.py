"""Short English for cards and abilities that carry no text of their own.

It is a gloss for players and no rules text. A word that `phrases` does not know is told by its
name and fields, and a field that its phrase leaves out follows in brackets.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Callable
from typing import Any

from apnap.api.phrases import EVERY_PERMANENT_TYPE, HAPPENINGS, IDIOMS, JOINED, PHRASES, SEPARATORS
from apnap.engine.state.abilities import Ability, Cost, Mode, Resolvable, Target
from apnap.engine.state.card import Card
from apnap.engine.state.words import ANYTHING, CostPart, Number, Word
from apnap.formats.card_json.vocabulary import fields_of, name_of

_FIELD = re.compile(r"\{(\w+)(:?)\}")
_OPTIONAL = re.compile(r"\[([^][|]*)\|?([^][]*)\]")
_PLACES = {"is_color": 0, "has_status": 0, "is_subtype": 1, "is_type": 2, "any_of": 2}


@functools.lru_cache(maxsize=4096)
def describe(word: Word) -> str:
    """Such as `{T}: deal 1 damage to any target`."""
    text = " ".join(_Speaker(()).say(word).replace("(s)", "").split())
    for pattern, idiom in IDIOMS:
        text = re.sub(pattern, idiom, text)
    text = text or "nothing that shows"
    return text[:1].upper() + text[1:] if isinstance(word, (Ability, Mode, Cost)) else text


def rules_text(card: Card) -> str:
    """A card's own text, or else its keywords and a line for each ability."""
    lines = [ability.text or describe(ability) for ability in card.abilities]
    own = card.text or "\n".join(filter(None, [", ".join(card.keywords).capitalize(), *lines]))
    faces = [
        " ".join(filter(None, [face.name, face.cost])) + "\n" + rules_text(face)
        for face in (() if card.layout == "prototype" else card.faces)
    ]
    return "\n\n".join(filter(None, [own, *faces]))


class _Speaker:
    """It knows the targets of the ability that it is describing."""

    def __init__(self, targets: tuple[Target, ...]) -> None:
        self.targets = targets

    def say(self, value: Any, separator: str = ", ") -> str:
        if isinstance(value, tuple):
            return separator.join(filter(None, map(self.say, value)))
        if not isinstance(value, Word):
            return "" if value is None else str(value).replace("_", " ")
        if isinstance(value, (Resolvable, Mode)) and value.targets:
            return _Speaker(value.targets)._word(value)
        return self._word(value)

    def _word(self, word: Word) -> str:
        name, fields = name_of(type(word)), fields_of(type(word))
        if name in _SPECIAL and (text := _SPECIAL[name](self, word)):
            return text
        if name in JOINED:
            return self.say(getattr(word, next(iter(fields))), JOINED[name])
        given = [
            key
            for key, field in fields.items()
            if key not in ("text", "targets") and repr(getattr(word, key)) != repr(field.default)
        ]
        phrase = PHRASES.get(name)
        if phrase is None:
            phrase = "" if name == "arrival" else name.replace("_", " ")
            phrase += "".join(f" {{{key}}}" for key in given[:1] if fields[key].is_required)

        def choose(part: re.Match[str]) -> str:
            return part[1] if any(key in given for key, _ in _FIELD.findall(part[1])) else part[2]

        told = {key for key, _ in _FIELD.findall(phrase)}
        text = _FIELD.sub(
            lambda found: "" if found[2] else self._field(word, found[1]),
            _OPTIONAL.sub(choose, phrase),
        )
        if "count" in fields:
            text = text.replace("(s)", "" if self._field(word, "count") == "1" else "s")
        rest = ", ".join(self._labelled(word, key) for key in given if key not in told)
        return f"{text} ({rest})" if text and rest else text or rest

    def _field(self, word: Word, key: str) -> str:
        value = getattr(word, key)
        if key == "count" and value is None:
            return "X" if isinstance(word, CostPart) else "all"
        if isinstance(value, bool):
            return self.say(key if value else f"not {key}")
        return self.say(value, SEPARATORS.get(key, ", "))

    def _labelled(self, word: Word, key: str) -> str:
        text = self._field(word, key)
        return text if isinstance(getattr(word, key), bool) else f"{self.say(key)} {text}"


# Words that no single phrase fits. Each gives "" to be told in the ordinary way.


def _targeted(speaker: _Speaker, word: Any) -> str:
    if word.slot >= len(speaker.targets):
        return "the target"
    target = speaker.targets[word.slot]
    what = speaker.say(target.filter).replace("anything", "permanent")
    what = what.replace(EVERY_PERMANENT_TYPE, "permanent")
    if target.zones == ("players",):
        what = what.replace("permanent", "player").removeprefix("each ")
    elif target.zones == ("stack",):
        what = f"{what.replace('permanent', '')} spell"
    elif elsewhere := [zone for zone in target.zones if zone not in ("battlefield", "players")]:
        what = re.sub(" ?you control$", " card of yours", what)
        what = f"{what.replace('permanent', 'card')} in {' or '.join(elsewhere)}"
    least, most = speaker.say(target.least), speaker.say(target.most)
    count = "" if least == most == "1" else most if least == most else f"{least} to {most}"
    return f"{count.replace('0 to', 'up to')} target {what}".strip()


def _all_of(speaker: _Speaker, word: Any) -> str:
    """Adjectives, then nouns, then clauses: `other white creature you control`."""

    def place(part: Any) -> int:
        name = name_of(type(part))
        if name == "not":
            return 3 if place(part.filter) == 3 and speaker.say(part) != "other" else 0
        if name == "is_type" and part.types[:1] in (("basic",), ("legendary",), ("snow",)):
            return 0
        return _PLACES.get(name, 3)

    return speaker.say(tuple(sorted(word.filters, key=place)), " ")


def _not(speaker: _Speaker, word: Any) -> str:
    text = speaker.say(word.filter)
    if text.startswith("with "):
        return text.replace("with", "without", 1)
    return "other" if text == "this" else f"not {text}" if " " in text else f"non-{text}"


def _controlled_by(speaker: _Speaker, word: Any) -> str:
    who = speaker.say(word.players).replace("each opponent", "an opponent")
    return "you control" if who == "you" else f"{who} controls"


def _moves(speaker: _Speaker, word: Any) -> str:
    card = speaker.say(word.card).replace("anything", "it")
    if word.destinations == ("battlefield",) and not word.origins:
        return f"{card} enters"
    if (word.origins, word.destinations) == (("battlefield",), ("graveyard",)):
        return f"{card} dies"
    origins = speaker.say(word.origins, " or ") or "anywhere"
    return f"{card} goes from {origins} to {speaker.say(word.destinations, ' or ') or 'anywhere'}"


def _on(speaker: _Speaker, word: Any) -> str:
    if len(word.events) > 1 or word.events[0] not in HAPPENINGS or word.other is not ANYTHING:
        return ""
    card, player = speaker.say(word.card), speaker.say(word.player).replace("anything", "")
    return f"{card} {HAPPENINGS[word.events[0]]}" + (f" by {player}" if player else "")


def _pick(speaker: _Speaker, word: Any) -> str:
    if not word.their_own or speaker.say(word.among) != "each object in hand":
        return ""
    count, kind = speaker.say(word.count), speaker.say(word.filter).replace("anything", "")
    cards = f"{'up to ' * word.up_to}{count} {kind} card{'s' * (count != '1')}"
    return f"{cards}{' at random' * word.at_random} from the hand of {speaker.say(word.chooser)}"


def _boost(speaker: _Speaker, word: Any) -> str:
    sizes = [speaker.say(word.power), speaker.say(word.toughness)]
    return "gets " + "/".join(size if size.startswith("-") else f"+{size}" for size in sizes)


def _gain(speaker: _Speaker, word: Any) -> str:
    return "has " + ", ".join([*word.keywords, *(f'"{speaker.say(a)}"' for a in word.abilities)])


def _cost(speaker: _Speaker, cost: Cost) -> str:
    return speaker.say((cost.mana, "{T}" if cost.tap else "", *cost.parts)) or "{0}"


def _cost_change(speaker: _Speaker, word: Any) -> str:
    if word.ability or word.condition is not None or word.player is not ANYTHING:
        return ""
    kind = speaker.say(word.of).replace("anything", "")
    subject = "this costs" if word.own else f"{kind} spells cost"
    return f"{subject} {speaker.say(word.amount)} {'more' if word.more else 'less'}"


def _mana(speaker: _Speaker, word: Any) -> str:
    options = ["".join(f"{{{letter}}}" for letter in option) for option in word.options]
    if isinstance(word.amount, Number) and 0 < word.amount.number <= 5:
        return " or ".join(option * word.amount.number for option in options)
    return f"{speaker.say(word.amount)} times {' or '.join(options)}"


def _modal(speaker: _Speaker, word: Any) -> str:
    counts = dict.fromkeys([speaker.say(word.least), speaker.say(word.most)])
    return f" choose {' to '.join(counts)}: {speaker.say(word.modes, ' / ')}"


def _duration(speaker: _Speaker, word: Any) -> str:
    parts = [] if word.until == "never" else [f"until {speaker.say(word.until)}"]
    parts += [] if word.as_long_as is None else [f"while {speaker.say(word.as_long_as)}"]
    return " and ".join(parts) or "from now on"


def _token(speaker: _Speaker, card: Card) -> str:
    size = f"{card.power}/{card.toughness}" if "creature" in card.types else ""
    having = speaker.say((*card.keywords, *(f'"{speaker.say(a)}"' for a in card.abilities)))
    words = [size, *(card.colors or ()), card.name.removesuffix(" Token"), "token(s)"]
    words = words if card.types else ["an emblem"]
    return " ".join(filter(None, words)) + (f" with {having}" if having else "")


_SPECIAL: dict[str, Callable[[_Speaker, Any], str]] = {
    "number": lambda _, word: str(word.number),
    "all_of": _all_of,
    "boost": _boost,
    "card": _token,
    "controlled_by": _controlled_by,
    "cost": _cost,
    "cost_change": _cost_change,
    "duration": _duration,
    "gain": _gain,
    "mana": _mana,
    "modal": _modal,
    "moves": _moves,
    "not": _not,
    "on": _on,
    "pick": _pick,
    "targeted": _targeted,
}
