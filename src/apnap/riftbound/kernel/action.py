"""An action as it is typed and listed, such as `play Spark; target Squire`."""

import re
from dataclasses import dataclass

from apnap.core.errors import InvalidInput
from apnap.core.spelling import did_you_mean, quoted

# Each verb, and the parts that may follow its subject.
VERBS = {
    "play": ("from", "to", "target", "with"),
    "use": ("ability", "to", "target", "with"),
    "move": ("to",),
    "hide": ("from", "to"),
    "exhaust": (),
    "recycle": (),
    "choose": (),
    "pass": (),
    "end": (),
    "concede": (),
}
_BARE = {"pass": "pass", "end": "end turn", "concede": "concede"}
_MOST_NAMED = 60


@dataclass(frozen=True)
class Action:
    """What is left out stays open, except that an optional cost not named is not paid."""

    verb: str
    subject: str = ""
    origin: str = ""
    ability: int = 0
    targets: tuple[tuple[str, ...], ...] = ()
    places: tuple[str, ...] = ()
    extras: tuple[str, ...] = ()

    def parts(self) -> list[str]:
        return [
            *([f"from {self.origin}"] if self.origin else []),
            *([f"ability {self.ability}"] if self.ability else []),
            *(f"target {' + '.join(group) or 'none'}" for group in self.targets),
            *(f"to {place}" for place in self.places),
            *(f"with {extra}" for extra in self.extras),
        ]

    def __str__(self) -> str:
        return "; ".join([_BARE.get(self.verb) or f"{self.verb} {self.subject}", *self.parts()])


def group_of(text: str) -> tuple[str, ...]:
    names = tuple(each.strip() for each in text.split("+", _MOST_NAMED))
    if not all(names) or len(names) > _MOST_NAMED:
        raise InvalidInput(f"expected up to {_MOST_NAMED} names joined by +, not {quoted(text)}")
    return () if text.lower() == "none" else names


def parse_action(text: str) -> Action:
    word, _, rest = " ".join(text.split()).partition(" ")
    verb = word.lower()
    if verb not in VERBS:
        hint = did_you_mean(verb, VERBS) or f"; use one of {', '.join(VERBS)}"
        raise InvalidInput(f"{quoted(word)} is neither a player nor an action{hint}")
    if verb in _BARE:
        if f"{verb} {rest.lower()}".strip() not in (verb, _BARE[verb]):
            raise InvalidInput(f"nothing follows `{_BARE[verb]}`, but {quoted(rest)} does")
        return Action(verb)
    subject, *parts = [rest] if verb == "choose" else map(str.strip, rest.split(";"))
    if not subject:
        raise InvalidInput(f"`{verb}` needs a name after it")
    given: dict[str, list[str]] = {name: [] for name in ("from", "ability", "to", "target", "with")}
    for part in filter(None, parts):
        name, _, value = part.partition(" ")
        if name.lower() not in VERBS[verb] or not value:
            allowed = ", ".join(f"`{each} ...`" for each in VERBS[verb]) or "nothing"
            raise InvalidInput(f"{quoted(part)} cannot follow `{verb}`, which takes {allowed}")
        given[name.lower()].append(value)
    number = "".join(given["ability"]) or "0"
    if len(given["from"]) > 1 or len(given["ability"]) > 1 or not re.fullmatch("[0-9]", number):
        raise InvalidInput("an action takes one `from` at most, and one `ability` with its number")
    return Action(
        verb,
        subject,
        "".join(given["from"]),
        int(number),
        tuple(map(group_of, given["target"])),
        tuple(given["to"]),
        tuple(sorted(each.lower() for each in given["with"])),
    )
