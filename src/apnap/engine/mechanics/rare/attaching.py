"""Rarer words about Auras and Equipment (CR 301.5, 303.4, 701.3)."""

from dataclasses import dataclass

from apnap.engine.mechanics.patterns import role_matches
from apnap.engine.mechanics.selectors import SOURCE, unique
from apnap.engine.rules.attaching import announce_unattaching, attachments, can_attach
from apnap.engine.rules.layers import refresh
from apnap.engine.state.context import ATTACHMENTS, Context
from apnap.engine.state.event import ACTION, MOVE, Event, facets_of_move
from apnap.engine.state.inputs import PERMANENTS
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_ATTACH, RuleChange
from apnap.engine.state.terms import BATTLEFIELD, NOBODY
from apnap.engine.state.words import ANYTHING, Effect, Filter, Pattern, Selector


@dataclass(eq=False)
class Unattach(Effect):
    """Equipment or Auras are no longer attached to anything (CR 701.3d)."""

    what: Selector = SOURCE

    def resolve(self, state: State, ctx: Context) -> None:
        for card in self.what.present_in(state, ctx, BATTLEFIELD):
            if state.host(card) != NOBODY:
                announce_unattaching(state, card)
                state.set_host(card, NOBODY)
                ctx.acted_on(state.ref(card))
        refresh(state)


@dataclass(eq=False)
class CouldBeAttachedTo(Filter):
    """It is an Aura or Equipment that one of these objects could carry (CR 301.5, 303.4)."""

    of: Selector

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return any(can_attach(state, entity, host) for host in self.of.present(state, ctx))


@dataclass(eq=False)
class CantBecomeAttached(RuleChange):
    """A matching `attachment` cannot go on a matching `host`, but stays if there (CR 701.3)."""

    attachment: Filter
    host: Filter

    def answers(self) -> int:
        return CANT_ATTACH

    def applies(self, state: State, ctx: Context, subject: int, other: int) -> bool:
        if other == NOBODY or state.host(subject) == state.ref(other):
            return False
        return self.attachment.matches(state, ctx, subject) and self.host.matches(state, ctx, other)


@dataclass(eq=False)
class AttachmentsOf(Selector):
    """What is attached to some permanents, or was when they left the battlefield (CR 608.2h)."""

    of: Selector = SOURCE

    def refs(self, state: State, ctx: Context) -> list[int]:
        found: list[int] = []
        for ref in self.of.refs(state, ctx):
            found += [state.ref(card) for card in attachments(state, ref)]
            found += state.notes(state.recall(ref)).refs_of(ATTACHMENTS)
        return unique(found)

    def reads(self) -> int:
        return PERMANENTS | self.parts_read()


@dataclass(eq=False)
class BecomesUnattached(Pattern):
    """The source comes off a matching `host`, also by leaving the battlefield (CR 701.3d)."""

    host: Filter = ANYTHING

    def kinds(self) -> int:
        return 1 << ACTION | 1 << MOVE

    def facets(self) -> int:
        return facets_of_move(1 << BATTLEFIELD, 0)

    def looks_back(self) -> bool:
        return True

    def matches(self, state: State, ctx: Context, event: Event) -> bool:
        host = _former_host(state, event) if event.card == ctx.source else NOBODY
        return host != NOBODY and role_matches(state, ctx, self.host, host)


@dataclass(eq=False)
class FormerHost(Selector):
    """What was left by the attachment that `becomes_unattached` (CR 701.3d)."""

    def refs(self, state: State, ctx: Context) -> list[int]:
        host = NOBODY if ctx.event is None else _former_host(state, ctx.event)
        return [] if host == NOBODY else [host]


def _former_host(state: State, event: Event) -> int:
    if event.kind == MOVE:
        return state.host(state.recall(event.card))
    return event.other if event.label == "unattach" else NOBODY
