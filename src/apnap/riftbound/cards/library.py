"""Every card by name: printed facts joined to behaviour, where the hashes of the text agree."""

import copy
import functools
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from apnap.core.errors import InvalidInput
from apnap.core.files import read_text
from apnap.core.spelling import did_you_mean, quoted
from apnap.riftbound.cards.outside import Json
from apnap.riftbound.cards.packs import Behaviour, Clause, Status, read_pack
from apnap.riftbound.cards.printed import Printed, read_cards, with_errata
from apnap.riftbound.cards.programs import read_clause
from apnap.riftbound.kernel.model import Ability, Card
from apnap.riftbound.lines import DATA, MOST_BYTES
from apnap.riftbound.names import key

FOLDER_VARIABLE = "APNAP_RIFTBOUND"
HOW_TO_GET_CARDS = f"give a card file with --cards, or its folder in {FOLDER_VARIABLE}"

_PRACTICE_ONLY: dict[str, Any] = {"card_data": "the practice cards only"}
_STALE = "the card's text or errata are not those that its behaviour was written for"
_KEYWORD_TRIGGERS = {
    "temporary": "when(on_you(beginning), kill(me))",  # 816.1.b
    "vision": "when(on_me(played), predict)",  # 817.1.b
    "quick_draw": "when(on_me(played), attach(me, a), a=unit(friendly))",  # 819.1.d
    "hunt": "when(either(on_here(conquered), on_here(held)), gain_xp(value_of(hunt, me)))",
}


def outside_file(given: str | None, pattern: str) -> Path | None:
    """The file given, or else the last by name that matches in the user's folder of data."""
    if given is not None:
        return Path(given)
    folder = os.environ.get(FOLDER_VARIABLE)
    if folder and not os.path.isdir(Path(folder).expanduser()):  # noqa: PTH112 (it never raises)
        raise InvalidInput(f"{FOLDER_VARIABLE} is {quoted(folder)}, which is no folder")
    return max(Path(folder).expanduser().glob(pattern), default=None) if folder else None


@dataclass(frozen=True)
class Entry:
    printed: Printed | None
    behaviour: Behaviour | None
    facts: Card

    @property
    def is_stale(self) -> bool:
        if self.printed is None or self.behaviour is None:
            return False
        return self.printed.text_hash != self.behaviour.text_hash

    def gap_in(self, clause: Clause) -> str:
        is_untested = self.printed and clause.ability and not (clause.tests or clause.is_keyword)
        return _STALE if self.is_stale else clause.gap or "a clause has no test" * bool(is_untested)

    def status_of(self, clause: Clause) -> Status:
        if self.is_stale or clause.ability is None:
            return Status.STALE if self.is_stale else Status.UNSUPPORTED
        return Status.PARTIAL if self.gap_in(clause) else Status.FULL

    @property
    def status(self) -> Status:
        if self.behaviour is None or self.is_stale:
            return Status.STALE if self.is_stale else Status.UNSUPPORTED
        statuses = set(map(self.status_of, self.behaviour.clauses)) or {Status.FULL}
        return statuses.pop() if len(statuses) == 1 else Status.PARTIAL

    @functools.cached_property
    def card(self) -> Card:
        if self.behaviour is None or self.is_stale:
            return replace(self.facts, gaps=(_STALE if self.is_stale else "no pack describes it",))
        clauses = self.behaviour.clauses
        gaps = [(each.only_attached, self.gap_in(each)) for each in clauses if self.gap_in(each)]
        return replace(
            self.facts,
            abilities=tuple(each.ability for each in clauses if each.ability),
            gaps=tuple(gap for only_attached, gap in gaps if not only_attached),
            attached_gaps=tuple(gap for only_attached, gap in gaps if only_attached),
        )


@functools.cache
def _shipped(pattern: str) -> tuple[Behaviour, ...]:
    return tuple(
        card
        for path in sorted(DATA.glob(pattern))
        for card in read_pack(read_text(path), path.name)
    )


class Library:
    """A later pack's card replaces an earlier one's."""

    def __init__(
        self,
        printed: Sequence[Printed] = (),
        packs: Sequence[Behaviour] = (),
        limits: Mapping[str, Any] | None = None,
    ) -> None:
        self.limits = dict(limits or _PRACTICE_ONLY)
        self.has_printed_cards = bool(printed)
        self.entries = {key(each.card.name): Entry(each, None, each.card) for each in printed}
        self._aliases = {key(name): key(p.card.name) for p in printed for name in p.aliases}
        shipped = _shipped("pack/*.txt") if printed else ()
        for each in (
            *_shipped("rules-cards.txt"),
            *_shipped("practice-cards.txt"),
            *shipped,
            *packs,
        ):
            entry = self.find(each.name)
            if each.invented and not (entry and entry.printed):
                self.entries[key(each.name)] = Entry(None, each, each.invented)
            elif entry and entry.printed and not each.invented:
                self.entries[key(entry.facts.name)] = replace(entry, behaviour=each)
            elif any(each is own for own in packs):
                cause = "is a printed card" if entry else "is not in the card file"
                each.line.fail(
                    f"{each.name} {cause}{did_you_mean(each.name, self._names()) * (not entry)}"
                )
        for each in packs:
            self._check_tokens(each)
        self.keyword_triggers: Mapping[str, Ability] = {
            name: read_clause(program) for name, program in _KEYWORD_TRIGGERS.items()
        }

    def _check_tokens(self, behaviour: Behaviour) -> None:
        for clause in behaviour.clauses:
            effects = clause.ability.effects if clause.ability else ()
            for word in (word for each in effects for word in each.walk() if word.name == "token"):
                with clause.line.blamed():
                    token = self.card(word.arguments["name"])
                    if not token.is_token or token.kind not in ("unit", "gear"):
                        raise InvalidInput(f"{token.name} is no token unit or gear")

    @classmethod
    def load(
        cls, cards: str | None = None, errata: str | None = None, packs: Sequence[str] = ()
    ) -> Self:
        """Errata are looked for beside the card file, and then in the user's folder of data."""
        own = [card for path in packs for card in read_pack(read_text(path, MOST_BYTES), path)]
        named = {"packs": [Path(each).name for each in packs]} if packs else {}
        cards_path = outside_file(cards, "cards*.json")
        if cards_path is None:
            return cls((), own, _PRACTICE_ONLY | named)
        printed = read_cards(Json.read(cards_path))
        beside = None if errata else max(cards_path.parent.glob("errata*.json"), default=None)
        if errata_path := beside or outside_file(errata, "errata*.json"):
            printed = with_errata(printed, Json.read(errata_path))
        errata_name = errata_path.name if errata_path else "none, so cards with errata are stale"
        return cls(printed, own, {"card_data": cards_path.name, "errata": errata_name, **named})

    def for_decks(self) -> Self:
        """Without the practice cards, if there are printed ones."""
        invented = {key(each.name) for each in _shipped("practice-cards.txt")}
        trimmed = copy.copy(self)
        trimmed.entries = {
            name: each
            for name, each in self.entries.items()
            if each.printed or name not in invented or not self.has_printed_cards
        }
        return trimmed

    def find(self, name: str) -> Entry | None:
        wanted = key(name)
        return self.entries.get(wanted) or self.entries.get(self._aliases.get(wanted, ""))

    def entry(self, name: str) -> Entry:
        if found := self.find(name) or self.find(f"{name} Rune"):
            return found
        hint = did_you_mean(name, self._names())
        if not hint and not self.has_printed_cards:
            hint = f"; for printed cards, {HOW_TO_GET_CARDS}"
        raise InvalidInput(f"no card is named {quoted(name)}{hint}")

    def card(self, name: str) -> Card:
        return self.entry(name).card

    def _names(self) -> list[str]:
        return [each.facts.name for each in self.entries.values()]
