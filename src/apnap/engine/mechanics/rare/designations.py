"""Designations: markers on objects and players that are neither abilities nor copiable values."""

from dataclasses import dataclass
from typing import Final

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.changes import Gain
from apnap.engine.mechanics.conditions import AllTrue, Compare, Exists
from apnap.engine.mechanics.filters import AllOf, Not
from apnap.engine.mechanics.keyword_abilities import ITSELF, YOURS
from apnap.engine.mechanics.patterns import Either, Moves, On, While
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import SOURCE, YOU, Every, Those
from apnap.engine.rules import lasting
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.questions import applies
from apnap.engine.rules.triggering import announce
from apnap.engine.state.abilities import FOREVER, Ability, Duration, Keyword, Triggered
from apnap.engine.state.context import DESIGNATION, Context
from apnap.engine.state.event import ACTION
from apnap.engine.state.flags import RELAYER, SADDLED
from apnap.engine.state.inputs import NOTES
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_BE_SUSPECTED, Continuous
from apnap.engine.state.terms import BATTLEFIELD, NOBODY, PLAYERS
from apnap.engine.state.words import ANYTHING, Effect, Filter, Number, Selector

_INHERENT: Final = "inherent to "
_SUSPECTED: Final = "suspected"


def has_designation(state: State, entity: int, name: str) -> bool:
    return state.notes(entity).number(DESIGNATION + name) > 0


def set_designation(state: State, entity: int, name: str, has_it: bool) -> None:
    """Taking it away ends the abilities that came with it. The caller refreshes."""
    state.set_notes(entity, state.notes(entity).with_number(DESIGNATION + name, int(has_it)))
    state.add_chore(RELAYER)
    if not has_it:
        ended = [each for each in inherent(state, name) if each.ctx.source == state.ref(entity)]
        state.set_lasting(tuple(each for each in state.lasting() if each not in ended))


def give_inherent(
    state: State, entity: int, name: str, abilities: tuple[Ability, ...], lasts: Duration = FOREVER
) -> None:
    """Put in force the abilities that the rules attach to a designation (CR 113.8)."""
    for ability in abilities:
        ctx = Context(state.ref(entity), state.controller(entity), ability)
        ctx.notes = ctx.notes.with_number(_INHERENT + name, 1)
        lasting.begin(state, ctx, ability, lasts)


def inherent(state: State, name: str) -> list[Active]:
    return [each for each in state.lasting() if each.ctx.notes.number(_INHERENT + name)]


@dataclass(eq=False)
class Designated(Filter):
    """It has a designation such as `solved` or `monarch` (CR 701.64b, 719.3b, 725.1)."""

    name: str

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return has_designation(state, entity, self.name)

    def reads(self) -> int:
        return NOTES


@dataclass(eq=False)
class Designate(Effect):
    """Permanents or players get a designation that is only a marker, or `lose` one.

    Getting it is an `action` event with the name as its label (CR 701.64a, 719.3a).
    """

    name: str
    what: Selector = SOURCE
    lose: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        for entity in self.what.present(state, ctx):
            is_there = state.zone(entity) in (BATTLEFIELD, PLAYERS)
            if is_there and has_designation(state, entity, self.name) == self.lose:
                set_designation(state, entity, self.name, not self.lose)
                refresh(state)
                ctx.acted_on(state.ref(entity))
                if not self.lose:
                    subject = NOBODY if state.is_player(entity) else state.ref(entity)
                    announce(state, ACTION, subject, NOBODY, state.controller(entity), 0, self.name)


_UNDER_SUSPICION: Final = Continuous(
    SOURCE, (Gain(("menace",), (Rule("cant_block", ITSELF),)),), text="Suspected"
)


@dataclass(eq=False)
class Suspect(Effect):
    """Creatures become `suspected`, and so have menace and cannot block (CR 701.60)."""

    what: Selector = SOURCE

    def resolve(self, state: State, ctx: Context) -> None:
        for card in self.what.present_in(state, ctx, BATTLEFIELD):
            is_immune = applies(state, CANT_BE_SUSPECTED, card)
            if not is_immune and not has_designation(state, card, _SUSPECTED):
                set_designation(state, card, _SUSPECTED, True)
                give_inherent(state, card, _SUSPECTED, (_UNDER_SUSPICION,))
                ctx.acted_on(state.ref(card))
        refresh(state)


@dataclass(eq=False)
class BecomeSaddled(Effect):
    """Permanents have the status `saddled` until end of turn (CR 702.171b)."""

    what: Selector = SOURCE

    def resolve(self, state: State, ctx: Context) -> None:
        for card in self.what.present_in(state, ctx, BATTLEFIELD):
            state.set_flag(card, SADDLED)
            refresh(state)
            announce(state, ACTION, state.ref(card), NOBODY, state.controller(card), 0, "saddled")


@dataclass(eq=False)
class Milestone(Keyword):
    """Any time that you control `count` matching permanents, you get a `designation` for good.

    Ascend is one, with the `city's blessing` (CR 702.131b).
    """

    name: str
    designation: str
    count: int
    filter: Filter = ANYTHING

    def keyword(self) -> str:
        return self.name

    def stands_for(self) -> tuple[Ability, ...]:
        is_due = AllTrue(
            (
                Exists(Those(YOU, Not(Designated(self.designation)))),
                Compare(Count(Every(AllOf((YOURS, self.filter)))), ">=", Number(self.count)),
            )
        )
        change = Either(Moves(destinations=("battlefield",)), On(("change_control", "state")))
        award = Designate(self.designation, YOU)
        return (Triggered(While(change, is_due), immediate=True, effect=award),)
