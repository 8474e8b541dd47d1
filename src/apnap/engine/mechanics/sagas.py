"""Sagas (CR 714)."""

from dataclasses import dataclass
from typing import Final

from apnap.engine.mechanics.amounts import Arithmetic, EventAmount, Measured, NotedNumber
from apnap.engine.mechanics.choosing import ChooseNumber
from apnap.engine.mechanics.conditions import AllTrue, AnyTrue, Compare, Exists, Untrue
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.filters import Among, HasKeyword
from apnap.engine.mechanics.flow import Sequence
from apnap.engine.mechanics.looking_back import ArrivedThisTurn
from apnap.engine.mechanics.measures import Counters
from apnap.engine.mechanics.patterns import Moves, On, StepBegins, While
from apnap.engine.mechanics.rewrites import EnterWithCounters, Modify
from apnap.engine.mechanics.selectors import SOURCE, YOU, Those
from apnap.engine.mechanics.zone_changes import Sacrifice
from apnap.engine.rules.triggering import triggers_under_way
from apnap.engine.state.abilities import Ability, Keyword, Modal, Target, Triggered
from apnap.engine.state.context import Context
from apnap.engine.state.event import ADD_COUNTERS
from apnap.engine.state.state import State
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import NOTHING, ONE, Condition, Effect, Number, Word

_LORE: Final = "lore"


@dataclass(eq=False)
class Chapter(Word):
    """What one chapter ability does (CR 714.2b)."""

    effect: Effect = NOTHING
    targets: tuple[Target, ...] = ()
    modal: Modal | None = None


@dataclass(eq=False)
class NoChapterPending(Condition):
    """No chapter ability of this Saga's has triggered and yet to leave the stack (CR 714.4)."""

    def holds(self, state: State, ctx: Context) -> bool:
        for play in triggers_under_way(state):
            event = play.event
            if play.source == ctx.source and event is not None and event.kind == ADD_COUNTERS:
                return False
        return True


@dataclass(eq=False)
class ReadAhead(Effect):
    """As it enters: choose one of its `chapters`, for that many lore counters (CR 702.155b)."""

    chapters: int

    def __post_init__(self) -> None:
        choosing = ChooseNumber(Number(self.chapters), ONE, "chapter", False)
        self.steps = Sequence((choosing, EnterWithCounters(_LORE, NotedNumber("chapter"))))

    def resolve(self, state: State, ctx: Context) -> None:
        self.steps.resolve(state, ctx)


@dataclass(eq=False)
class Saga(Keyword):
    """Its chapters in order, with their lore counters and the final sacrifice (CR 714).

    They heed read ahead, if it has that (CR 702.155).
    """

    chapters: tuple[Chapter, ...]

    def keyword(self) -> str:
        return "chapter"

    def stands_for(self) -> tuple[Ability, ...]:
        lore = Measured(Counters(_LORE), SOURCE)
        lore_before = Arithmetic(lore, "-", EventAmount())
        is_told = AllTrue((Compare(lore, ">=", Number(len(self.chapters))), NoChapterPending()))
        reads_ahead = Exists(Those(SOURCE, HasKeyword("read ahead")))
        may_skip = Untrue(AllTrue((reads_ahead, Exists(Those(SOURCE, ArrivedThisTurn())))))
        ahead = Modify(ReadAhead(len(self.chapters)), True)
        # Only a condition sees the Saga as it would be on the battlefield (CR 614.12).
        enters = Moves(destinations=("battlefield",))
        first_counter = Modify(EnterWithCounters(_LORE), True)
        abilities: list[Ability] = [
            Replacement(enters, first_counter, True, condition=Untrue(reads_ahead)),
            Replacement(enters, ahead, True, condition=reads_ahead),
            Triggered(
                StepBegins(("main1",), Among(YOU)),
                "event",
                True,
                effect=PutCounters(_LORE, by_rule=True),
            ),
            Triggered(While(On(("state",)), is_told), "event", True, effect=Sacrifice()),
        ]
        for index in range(len(self.chapters)):
            chapter = self.chapters[index]
            number = Number(index + 1)
            is_told_now = AnyTrue((Compare(lore, "=", number), may_skip))
            is_reached = AllTrue(
                (Compare(lore_before, "<", number), Compare(lore, ">=", number), is_told_now)
            )
            abilities.append(
                Triggered(
                    While(On(("add_counters",), Among(SOURCE), label=_LORE), is_reached),
                    effect=chapter.effect,
                    targets=chapter.targets,
                    modal=chapter.modal,
                    text=f"Chapter {index + 1}",
                )
            )
        return tuple(abilities)
