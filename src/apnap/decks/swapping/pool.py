"""The cards that could take a place in a deck, judged by what is printed on them."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass

from apnap.api.deck import Deck
from apnap.decks.facts import Facts, all_facts
from apnap.decks.legality.check import check_deck
from apnap.decks.legality.commander import colors_needed, deck_identity
from apnap.decks.legality.formats import MOST_COPIES, FormatList, Status, barred_from_decks
from apnap.decks.legality.lists import NO_LIST, format_list
from apnap.decks.swapping.setting import Setting

_NARROWEST_FIRST = ("standard", "pauper", "pioneer", "modern", "legacy", "vintage")
_LEAST_EASE = 0.5  # of casting a candidate, unless the card that it replaces was harder
_SPELLS = {"instant", "sorcery"}


def likeliest_list(deck: Deck, banned: Set[str], lists: str, catalog: str | None) -> FormatList:
    """That of the narrowest format that has room for the deck's cards, or else of the closest."""
    if deck.commanders:
        return format_list(deck.cards, "commander", lists, catalog)
    names = [*deck.main, *deck.sideboard]

    def misfits(format_: str) -> int:
        listing = format_list(deck.cards, format_, lists, catalog, only=names)
        statuses = [(name, listing.status(name)) for name in names]
        return sum(
            status is Status.NOT_LEGAL
            or (status is Status.BANNED and name not in banned)
            or (status is Status.RESTRICTED and deck.main.get(name, 0) > 1 and name not in banned)
            for name, status in statuses
        )

    return format_list(deck.cards, min(_NARROWEST_FIRST, key=misfits), lists, catalog)


def swapped(deck: Deck, name: str, substitutes: Mapping[str, int]) -> Deck:
    """The deck with those in the card's place. The sideboard loses the card too."""
    main, commanders, sideboard = dict(deck.main), dict(deck.commanders), dict(deck.sideboard)
    zone = next(zone for zone in (commanders, main, sideboard) if name in zone)
    for each in (main, commanders, sideboard):
        each.pop(name, None)
    for substitute, count in substitutes.items():
        zone[substitute] = zone.get(substitute, 0) + count
    return Deck(main, deck.cards, deck.name, sideboard=sideboard, commanders=commanders)


@dataclass(frozen=True)
class Pool:
    """`gone` are the cards that are being replaced."""

    deck: Deck
    setting: Setting
    listing: FormatList
    gone: Set[str]
    allows_unknown: bool

    def copies(self, name: str) -> int:
        return self.setting.counts[name] or self.deck.sideboard[name]

    def ignores_limits(self, facts: Facts) -> bool:
        """A deck that has more of a card than any format allows is taken to have no such rule."""
        return self.copies(facts.name) > (facts.copies or MOST_COPIES)

    def room_for(self, candidate: Facts, old: Facts) -> int:
        """Copies in the sideboard are no hindrance to the main deck, since they can move up."""
        if self.ignores_limits(old):
            return self.copies(old.name)
        held = self.setting.counts[candidate.name]
        held += 0 if self.setting.counts[old.name] else self.deck.sideboard.get(candidate.name, 0)
        return min(self.listing.most_copies(candidate) - held, self.copies(old.name))

    def taken_from_sideboard(self, name: str, substitutes: Mapping[str, int]) -> dict[str, int]:
        """The copies that must leave the sideboard for a swap to keep within the limits."""
        facts, taken = all_facts(self.deck.cards), {}
        for each, count in substitutes.items():
            spare = self.deck.sideboard.get(each, 0)
            over = self.setting.counts[each] + spare + count - self.listing.most_copies(facts[each])
            if self.setting.counts[name] and min(over, spare) > 0:
                taken[each] = min(over, spare)
        return taken

    def near(self, old: Facts, mana: float) -> Iterator[Facts]:
        """Legal, castable, and near a card in type and in its printed cost or its usual `mana`."""
        least_ease = min(_LEAST_EASE, max(self.setting.ease_of_casting(old), 0.05))
        identity = deck_identity(self.deck, self.setting.facts) if self.deck.commanders else None
        is_commander = old.name in self.deck.commanders
        for facts in all_facts(self.deck.cards).values():
            if is_commander:
                is_near = facts.can_command and set(facts.identity) >= set(old.identity)
            else:
                is_near = _is_near(old, mana, facts) and (
                    identity is None or set(colors_needed(facts)) <= set(identity)
                )
            if (
                is_near
                and self._is_allowed(facts)
                and 2 * self.room_for(facts, old) >= self.copies(old.name)
                and self.setting.ease_of_casting(facts) >= least_ease
            ):
                yield facts

    def spoils(self, name: str, substitutes: Mapping[str, int]) -> bool:
        """Whether a swap would cost the deck its companion, or break a rule of commanders."""
        has_companion = any(all_facts(self.deck.cards)[n].is_companion for n in self.deck.sideboard)
        if not has_companion and name not in self.deck.commanders:
            return False
        before = self._faults(self.deck)
        return not self._faults(swapped(self.deck, name, substitutes)) <= before

    def _faults(self, deck: Deck) -> set[tuple[str, str | None]]:
        found = check_deck(deck, self.listing)
        faults = [each for each in found.problems if each.kind not in ("copies", "restricted")]
        faults += [note for note in found.notes if note.kind == "no_companion"]
        return {(fault.kind, fault.card) for fault in faults}

    def _is_allowed(self, facts: Facts) -> bool:
        if facts.name in self.gone or barred_from_decks(facts):
            return False
        status = self.listing.status(facts.name)
        if status is Status.UNKNOWN:
            return self.allows_unknown or self.listing.source == NO_LIST or facts.is_free_basic
        return status in (Status.LEGAL, Status.RESTRICTED)


def _is_near(old: Facts, mana: float, new: Facts) -> bool:
    if old.is_land or new.is_land:
        return old.is_land and new.is_land
    is_spell = bool(_SPELLS.intersection(new.types))
    if is_spell and _SPELLS.intersection(old.types):
        return True  # Any of them may have a cheaper way to be cast.
    if old.is_creature == new.is_creature and not is_spell and not _SPELLS & set(old.types):
        return new.mana_value <= mana + 2 or abs(new.mana_value - old.mana_value) <= 1
    return new.mana_value <= mana + 1
