"""What a spell or ability knows about itself: its source, controller, targets and notes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from apnap.engine.state.terms import NOBODY, is_one_of

if TYPE_CHECKING:
    from apnap.engine.state.abilities import Ability
    from apnap.engine.state.event import Event
    from apnap.engine.state.state import State


class Record:
    """Part of a game that is held by reference. Once in the state it never changes."""

    def fields(self) -> dict[str, object]:
        """Everything that it holds, by name. Digests and saves are built from this."""
        raise NotImplementedError


@final
class Notes(Record):
    """Objects, numbers and words noted under names: what was chosen, paid, exiled or counted."""

    def __init__(
        self, refs: dict[str, tuple[int, ...]], numbers: dict[str, int], words: dict[str, str]
    ) -> None:
        self.refs = refs
        self.numbers = numbers
        self.words = words
        self._every_ref: list[int] | None = None

    def refs_of(self, name: str) -> tuple[int, ...]:
        return () if self is NO_NOTES else self.refs.get(name, ())

    def every_ref(self) -> list[int]:
        """The list is not to be changed."""
        if self._every_ref is None:
            self._every_ref = [ref for noted in self.refs.values() for ref in noted]
        return self._every_ref

    def number(self, name: str) -> i64:
        return 0 if self is NO_NOTES else self.numbers.get(name, 0)

    def word(self, name: str) -> str:
        return self.words.get(name, "")

    def is_same_as(self, other: Notes) -> bool:
        return self is other or (
            self.refs == other.refs and self.numbers == other.numbers and self.words == other.words
        )

    def has(self, name: str) -> bool:
        if self is NO_NOTES:
            return False
        return name in self.refs or name in self.numbers or name in self.words

    def with_choices_of(self, other: Notes) -> Notes:
        notes = self
        for name, refs in other.refs.items():
            notes = notes.with_refs(name, refs) if name.startswith(CHOSEN) else notes
        for name, number in other.numbers.items():
            notes = notes.with_number(name, number) if name.startswith(CHOSEN) else notes
        for name, word in other.words.items():
            notes = notes.with_word(name, word) if name.startswith(CHOSEN) else notes
        return notes

    def without(self, name: str) -> Notes:
        if name not in self.refs and name not in self.numbers:
            return self
        refs = {key: value for key, value in self.refs.items() if key != name}
        numbers = {key: value for key, value in self.numbers.items() if key != name}
        return Notes(refs, numbers, self.words)

    def with_refs(self, name: str, refs: tuple[int, ...]) -> Notes:
        changed = self.refs.copy()
        changed[name] = refs
        return Notes(changed, self.numbers, self.words)

    def with_number(self, name: str, number: i64) -> Notes:
        changed = self.numbers.copy()
        changed[name] = number
        return Notes(self.refs, changed, self.words)

    def with_word(self, name: str, word: str) -> Notes:
        changed = self.words.copy()
        changed[name] = word
        return Notes(self.refs, self.numbers, changed)

    def fields(self) -> dict[str, object]:
        return {"refs": self.refs, "numbers": self.numbers, "words": self.words}


NO_NOTES: Final[Notes] = Notes({}, {}, {})

# Names under which the rules themselves take notes.
BATCH: Final = "batch"  # the cards of the events that a "one or more" ability triggered on
COMPONENTS: Final = "components"  # the other cards that represent a permanent (CR 712.4a)
PROTECTOR: Final = "protector"  # of a battle (CR 310.8)
EXILE_AFTER: Final = "exile after"  # on a play: 1 for wherever it would go, or else the next
IN_PLACE_OF_GRAVEYARD: Final = 2
TARGET_HOLDERS: Final = "target holders"  # targets that were chosen for a player, each then whose
BESTOW: Final = "bestow"  # on a play, for as long as it is bestowed (CR 702.103b)
SET_ASIDE: Final = "set aside"  # objects that are to pay part of a cost, and so make no mana
PROMISED: Final = "promised"  # likewise, but they may be tapped for mana first
X_IN_COST: Final = "x in cost"  # on a play or a payment, if {X} is in what must be paid
COLORLESS_IN_COST: Final = "colorless in cost"  # likewise for {C}
MANA_FOR: Final = "mana for"  # on a mana ability, if its mana goes to another player
SPLICED: Final = "spliced"  # on a play: the cards that were spliced onto it
LIFE_FOR_MANA: Final = "life for mana"  # on a play, if life paid for symbols (CR 107.4f)
MANA_SOURCES: Final = "mana sources"  # the source of each mana spent, if any card asks
EXILED_BY: Final = "exiled by"  # on a card in exile (CR 607.2a)
CHOSEN: Final = "chosen "  # begins the name of each choice that is noted on its source
CHOSEN_COLOR: Final = "chosen color"
DESIGNATION: Final = "designation "  # begins the name of one that an object or player has
ALSO_BLOCKED: Final = "also blocked"  # on a blocker: the attackers after its first
DEALT_DAMAGE: Final = "dealt damage"  # on a permanent, if any card looks back on damage
PICKED_SO_FAR: Final = "picked so far"  # for a filter, in a choice of several objects
ATTACHMENTS: Final = "attachments"  # on what a permanent last was, once they have come off
MARK: Final = "effect"  # a timestamp that the parts of one enacted effect share
MAKER: Final = "maker"  # on an emblem that refers to what gave it
MODE_CHOOSER: Final = "mode chooser"  # who picks the modes in the controller's place
TARGET_CHOOSER: Final = "target chooser"  # who picks a target in the controller's place


@final
@mypyc_attr(free_list_len=1)
class Context(Record):
    """One spell or ability, from its announcement to its resolution.

    Code that wants to change a context that is already in the state changes a `copy`.
    """

    def __init__(self, source: i64, controller: i64, ability: Ability | None) -> None:
        self.source = source  # a reference: the spell itself, or the ability's source
        self.controller = controller
        self.ability = ability
        self.x: i64 = 0
        self.cast_from: i64 = NOBODY  # a zone, if it is a spell that was cast
        self.mana_spent: i64 = 0
        self.modes: tuple[int, ...] = ()
        self.targets: tuple[tuple[int, ...], ...] = ()  # references, for each word "target"
        self.shares: tuple[tuple[int, ...], ...] = ()  # their parts of a divided amount
        self.first_slot: i64 = 0  # where the targets of the mode being followed begin
        self.event: Event | None = None  # what it triggered on, or is replacing
        self.notes = NO_NOTES
        self.moved: tuple[int, ...] = ()  # references that it may follow to their next zone
        self.report: list[int] | None = None  # collects what an effect acted on, when wanted
        self.held_damage: list[Event] | None = None  # collects damage to be dealt as one event
        self.held_moves: list[Event] | None = None  # and moves to be made as one

    def copy(self) -> Context:
        twin = Context(self.source, self.controller, self.ability)
        twin.x = self.x
        twin.cast_from = self.cast_from
        twin.mana_spent = self.mana_spent
        twin.modes = self.modes
        twin.targets = self.targets
        twin.shares = self.shares
        twin.first_slot = self.first_slot
        twin.event = self.event
        twin.notes = self.notes
        twin.moved = self.moved
        return twin

    def forget_targets(self) -> None:
        self.targets = ()
        self.shares = ()
        self.first_slot = 0

    def targets_in(self, slot: i64) -> tuple[int, ...]:
        slot += self.first_slot
        return self.targets[slot] if slot < len(self.targets) else ()

    def follow(self, state: State, ref: i64) -> i64:
        """What `ref` names, if it is still there or this ability moved it (CR 400.7j)."""
        entity = state.find(ref)
        while entity == NOBODY and is_one_of(ref, self.moved):
            ref = state.successor(ref)
            entity = state.find(ref)
        return entity

    def names(self, state: State, ref: i64, entity: i64) -> bool:
        """Whether `ref` is the entity, or what it was before this ability moved it."""
        if ref == state.ref(entity):
            return True
        return is_one_of(ref, self.moved) and self.follow(state, ref) == entity

    def add_present(self, state: State, ref: i64, found: list[int]) -> None:
        entity = self.follow(state, ref)
        if entity != NOBODY:
            found.append(entity)
            if state.ref(entity) != ref:
                found += self.follow_components(state, ref)

    def follow_components(self, state: State, ref: i64) -> list[int]:
        """The other cards that a melded permanent became as it left (CR 712.21c)."""
        parts = state.notes(state.recall(ref)).refs_of(COMPONENTS)
        found: list[int] = [state.find(state.successor(part)) for part in parts]
        return [card for card in found if card != NOBODY]

    def source_notes(self, state: State, name: str) -> Notes:
        """Where to read a note of the source's. A lasting effect has its own copy of choices."""
        if self.notes is not NO_NOTES and self.notes.has(name) and name.startswith(CHOSEN):
            return self.notes
        return state.notes(state.recall(self.source))

    def source_word(self, state: State, name: str) -> str:
        return self.source_notes(state, name).word(name)

    def acted_on(self, ref: i64) -> None:
        if self.report is not None:
            self.report.append(ref)

    def fields(self) -> dict[str, object]:
        return {
            "source": self.source,
            "controller": self.controller,
            "ability": self.ability,
            "x": self.x,
            "cast_from": self.cast_from,
            "mana_spent": self.mana_spent,
            "modes": self.modes,
            "targets": self.targets,
            "shares": self.shares,
            "first_slot": self.first_slot,
            "event": self.event,
            "notes": self.notes,
            "moved": self.moved,
        }
