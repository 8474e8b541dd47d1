"""One step in progress. Rules `ask` and go on; an unanswered question unwinds the step."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from apnap.core.errors import Unsupported
from apnap.riftbound.kernel.model import UNKNOWN_CARD, Ability, Card, Expr, Null
from apnap.riftbound.kernel.state import NOBODY, Bindings, Event, Item, Seat, State, Thing

T = TypeVar("T")


class Source(Protocol):
    """What the rules need of a library of cards."""

    @property
    def keyword_triggers(self) -> Mapping[str, Ability]: ...

    def card(self, name: str) -> Card: ...


@dataclass(frozen=True)
class Decision:
    player: Seat
    prompt: str
    rule: str
    options: tuple[str, ...]


class Undecided(Exception):
    def __init__(self, decision: Decision) -> None:
        self.decision = decision


class GameOver(Exception):
    """Nothing more of the step happens (196)."""


@dataclass(frozen=True)
class Note:
    """Something that happened, and the clause that made it so."""

    text: str
    rule: str


class Table:
    def __init__(self, state: State, cards: Source, answers: Iterable[str] = ()) -> None:
        self.state = state
        self.cards = cards
        self.notes: list[Note] = []
        self.notes_before_last_answer = 0
        self.forced: list[str] = []  # choices since the last answer that had only one option
        self.consulting: set[tuple[Expr, Thing, Thing]] = set()  # passives now being worked out
        self._answers = iter(answers)

    def tell(self, text: str, rule: str) -> None:
        self.notes.append(Note(text, rule))

    def ask(self, seat: Seat, prompt: str, rule: str, options: Mapping[str, T]) -> T:
        """An unknown card is asked for even if it is the only option, so that it can be named."""
        if len(options) == 1 and UNKNOWN_CARD.name not in options:
            self.forced += options
            return next(iter(options.values()))
        answer = next(self._answers, None)
        if answer is None:
            raise Undecided(Decision(seat, prompt, rule, tuple(options)))
        if answer not in options:
            raise Unsupported("naming that card changes a choice already made: name it earlier")
        self.notes_before_last_answer, self.forced = len(self.notes), []
        return options[answer]

    def agrees(self, seat: Seat, prompt: str, rule: str) -> bool:
        return self.ask(seat, prompt, rule, {"yes": True, "no": False})

    def pick(
        self,
        seat: Seat,
        prompt: str,
        rule: str,
        things: Sequence[Thing],
        count: int = 1,
        *,
        may: bool = False,
        marked: Collection[Thing] = (),
    ) -> list[Thing]:
        """`count` of the things, or all if there are no more. With `may`, up to that many."""
        is_open = may or any(each.card is UNKNOWN_CARD for each in things)
        if len(things) <= count and not is_open:
            self.forced += map(self.state.label, things)
            return list(things)
        picked: list[Thing] = []
        while len(picked) < min(count, len(things)):
            options: dict[str, Thing | None] = {
                self.state.label(each) + " (already chosen)" * (each in marked): each
                for each in things
                if each not in picked
            }
            chosen = self.ask(seat, prompt, rule, options | ({"none": None} if may else {}))
            if chosen is None:
                break
            picked.append(chosen)
        return picked

    def arrange(self, seat: Seat, prompt: str, rule: str, things: Sequence[Thing]) -> list[Thing]:
        ordered: list[Thing] = []
        while left := [each for each in things if each not in ordered]:
            ordered += self.pick(seat, prompt, rule, left)
        return ordered

    def win(self, seat: Seat, rule: str) -> None:
        self.state.winner, self.state.priority = seat, NOBODY
        self.tell(f"{self.state.name_of(seat)} wins", rule)
        raise GameOver


@dataclass
class Scope:
    """What a word can refer to. A test looks at `each`, which is the source unless set."""

    table: Table
    source: Thing
    you: Seat
    event: Event | None = None
    item: Item | None = None
    bound: Bindings = field(default_factory=dict)
    candidate: Thing | None = None
    those: list[Thing] = field(default_factory=list)  # what the last change of zones made
    asker: Seat = NOBODY  # whose spell, ability or card a passive ability is consulted about
    chosen: Sequence[Thing] = ()

    @property
    def state(self) -> State:
        return self.table.state

    @property
    def each(self) -> Thing:
        return self.candidate or self.source

    def about(self, thing: Thing) -> Scope:
        return Scope(**{**vars(self), "candidate": thing})

    def holds(self, test: Expr | None) -> bool:
        try:
            return test is None or bool(test(self))
        except Null:
            return False

    def run(self, effects: Iterable[Expr]) -> None:
        for effect in effects:
            if self.item and self.item.is_nobodys and not effect.names_a_player:
                self.table.tell("an instruction for no player is ignored", "190.6.d")
                continue
            try:
                effect(self)
            except Null:
                self.table.tell("an instruction has nothing to act on, and is ignored", "359.3.e.6")
