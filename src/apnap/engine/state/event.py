"""Events (CR 700.1): what replacement effects rewrite, abilities trigger on and observers see."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from apnap.engine.state.context import Record
from apnap.engine.state.pending import Pending
from apnap.engine.state.terms import NOBODY

# Each kind of event, with what it keeps in `card`, `other`, `player`, `amount` and `label`.
MOVE: Final = 0  # the object before, the object after, its controller
DRAW_CARD: Final = 1  # the card, -, who drew, how many they have drawn this turn
DISCARD: Final = 2  # the card where it went, the cause's source, who discarded
MILL: Final = 3  # the card where it went, -, who milled
SACRIFICE: Final = 4  # the permanent, the cause's source, who sacrificed
DESTROY: Final = 5  # the permanent, the cause's source, its controller
DAMAGE: Final = 6  # the source, the recipient, the source's controller, how much
GAIN_LIFE: Final = 7  # -, -, who, how much, `lifelink` if that of anything but a spell is why
LOSE_LIFE: Final = 8  # -, -, who, how much, `damage` if that is why
TAP: Final = 9  # the permanent, who tapped it by an effect, its controller
UNTAP_PERMANENT: Final = 10  # the permanent, -, its controller
ADD_COUNTERS: Final = 11  # the object or player, -, who put them, how many, their kind
REMOVE_COUNTERS: Final = 12  # the object or player, -, its controller, how many, their kind
CREATE_TOKENS: Final = 13  # -, -, who creates them, how many
CAST: Final = 14  # the spell, -, who cast it, how many they have cast this turn
ACTIVATE: Final = 15  # the source, the ability, who activated it, -, the ability's name
TRIGGER: Final = 16  # the source, the ability, its controller
RESOLVE: Final = 17  # the spell or source, -, its controller
COUNTER: Final = 18  # the spell or ability, the cause's source, its controller
TARGET: Final = 19  # the target, the spell or ability, its controller, 1 if it is a crime
PLAY_LAND: Final = 20  # the land, -, who played it, -, the zone that it was in
STEP: Final = 21  # -, -, the active player, the step
ATTACK: Final = 22  # the attacker, what it attacks, its controller
BLOCK: Final = 23  # the blocker, the attacker, the blocker's controller
UNBLOCKED: Final = 24  # the attacker, what it attacks, its controller
TAP_FOR_MANA: Final = 25  # the permanent, -, who tapped it, the mana
ATTACH: Final = 26  # the attachment, what it is attached to, the former's controller
CHANGE_CONTROL: Final = 27  # the permanent, the old controller, the new one
SHUFFLE: Final = 28  # -, -, whose library
REVEAL: Final = 29  # the card, -, its owner
LOSE_GAME: Final = 30  # -, -, who, -, why
ACTION: Final = 31  # a named action such as scry: its object, -, who did it, a number, the name
POOL: Final = 32  # -, -, whose mana pool, how much was added to it or, below 0, spent
STATE: Final = 33  # nothing happened: state triggers look at the game (CR 603.8)
ADD_MANA: Final = "add mana"  # the label of an ACTION whose amount is mana

EVENT_NAMES: Final[tuple[str, ...]] = (
    "move",
    "draw",
    "discard",
    "mill",
    "sacrifice",
    "destroy",
    "damage",
    "gain_life",
    "lose_life",
    "tap",
    "untap",
    "add_counters",
    "remove_counters",
    "create_tokens",
    "cast",
    "activate",
    "trigger",
    "resolve",
    "counter",
    "target",
    "play_land",
    "step",
    "attack",
    "block",
    "unblocked",
    "tap_for_mana",
    "attach",
    "change_control",
    "shuffle",
    "reveal",
    "lose_game",
    "action",
    "pool",
    "state",
)
EVERY_EVENT: Final = (1 << STATE) - 1
# What a word `remembers` to have `keeps_books` hold. Events of this kind are never logged.
BOOKKEEPING: Final = 1 << STATE
GRAVEYARD_ORDER: Final = 2 << STATE  # likewise, to have owners order their graveyards (CR 404.3)

# Flags of an event.
CANCELLED: Final = 1 << 0  # replaced by something else, or by nothing
IN_COMBAT: Final = 1 << 1  # combat damage
UNPREVENTABLE: Final = 1 << 2
NO_REGENERATION: Final = 1 << 3
ENTERS_TAPPED: Final = 1 << 4
ENTERS_AS_CHOSEN: Final = 1 << 5  # keeps what was chosen or copied as it entered (CR 614.12a)
FROM_RESOLUTION: Final = 1 << 6  # a resolving permanent spell (CR 400.7d)
TO_BOTTOM: Final = 1 << 7
FACE_DOWN: Final = 1 << 8
ENTERS_PREPARED: Final = 1 << 9  # with the prepared designation (CR 722.3a)
DIVERTED: Final = 1 << 10  # a replacement effect chose its destination
NO_EFFECT: Final = 1 << 11  # counters that a cost or a rule puts on
UNREDIRECTABLE: Final = 1 << 12
ON_A_CREATURE: Final = 1 << 13  # logged counters, whose bearer was a creature then
EVENT_FLAG_NAMES: Final[tuple[str, ...]] = (
    "cancelled",
    "in_combat",
    "unpreventable",
    "no_regeneration",
    "enters_tapped",
    "enters_as_chosen",
    "from_resolution",
    "to_bottom",
    "face_down",
    "enters_prepared",
    "diverted",
    "no_effect",
    "unredirectable",
    "on_a_creature",
)


NO_ROLE: Final = -1
AS_CARD: Final = 0
AS_OTHER: Final = 1

_ORIGINS_SHIFT: Final = 16
_STEPS_SHIFT: Final = 32
_ZONE_FACETS: Final = (1 << _ORIGINS_SHIFT) - 1
FACETED: Final = 1 << MOVE | 1 << STEP
EVERY_FACET: Final = (1 << 48) - 1


def facets_of_move(origins: i64, destinations: i64) -> i64:
    """Moves and steps are so common that patterns are indexed by their zones and steps too."""
    return (origins & _ZONE_FACETS) << _ORIGINS_SHIFT | destinations & _ZONE_FACETS


def facets_of_steps(steps: i64) -> i64:
    return steps << _STEPS_SHIFT


@final
@mypyc_attr(free_list_len=1)
class Event(Record):
    """Replacement effects change an event before it happens. After that nothing does.

    `card` and `other` are references. A move to a library keeps in `amount` how many cards go above
    it. A move to the battlefield keeps in `host` what it enters attached to.
    """

    def __init__(self, kind: i64, card: i64, other: i64, player: i64, amount: i64) -> None:
        self.kind = kind
        self.card = card
        self.other = other
        self.player = player
        self.amount = amount
        self.label = ""
        self.flags: i64 = 0
        self.origin: i64 = NOBODY
        self.destination: i64 = NOBODY
        self.host: i64 = NOBODY
        self.counters: dict[str, int] | None = None
        self.pending: Pending | None = None
        self.pays_for = ""  # only as it happens: the keyword of the ability whose cost a move is

    def under_way(self) -> Pending:
        pending = self.pending
        if pending is None:
            pending = self.pending = Pending()
        return pending

    def party(self, role: i64) -> i64:
        return self.card if role == AS_CARD else self.other

    def facets(self) -> i64:
        if self.kind == MOVE:
            return facets_of_move(1 << self.origin, 1 << self.destination)
        return facets_of_steps(1 << self.amount) if self.kind == STEP else i64(0)

    def cancel(self) -> None:
        self.flags |= CANCELLED

    def is_cancelled(self) -> bool:
        return self.flags & CANCELLED != 0

    def add_counters(self, kind: str, count: i64) -> None:
        """Have the object arrive with counters (CR 122.6)."""
        counters = {} if self.counters is None else self.counters.copy()
        counters[kind] = counters.get(kind, 0) + count
        self.counters = counters

    def copy(self) -> Event:
        twin = Event(self.kind, self.card, self.other, self.player, self.amount)
        twin.label = self.label
        twin.flags = self.flags
        twin.origin = self.origin
        twin.destination = self.destination
        twin.host = self.host
        twin.counters = self.counters
        return twin

    def fields(self) -> dict[str, object]:
        return {
            "kind": self.kind,
            "card": self.card,
            "other": self.other,
            "player": self.player,
            "amount": self.amount,
            "label": self.label,
            "flags": self.flags,
            "origin": self.origin,
            "destination": self.destination,
            "host": self.host,
            "counters": self.counters,
        }


def named_action(label: str, card: i64, other: i64, player: i64, amount: i64 = 0) -> Event:
    event = Event(ACTION, card, other, player, amount)
    event.label = label
    return event
