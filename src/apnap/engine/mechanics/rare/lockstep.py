"""One instruction that is followed for several objects or players at the same time."""

from dataclasses import dataclass

from apnap.engine.mechanics.choosing import Choose, ChooseNumber, ChooseWord
from apnap.engine.mechanics.damage import DamageAtOnce, DealDamage
from apnap.engine.mechanics.drawing import Discard
from apnap.engine.mechanics.flow import If, May, Sequence
from apnap.engine.mechanics.naming import Afterwards, Naming
from apnap.engine.mechanics.noting import Noting, note_refs, notes_of
from apnap.engine.mechanics.selectors import unique
from apnap.engine.mechanics.tokens import CreateCopies, CreateTokens
from apnap.engine.mechanics.zone_changes import Destroy, Move, Sacrifice
from apnap.engine.rules import library, permanents
from apnap.engine.rules.asking import ask_yes_no
from apnap.engine.rules.damage import deal_damage
from apnap.engine.rules.moving import move_all
from apnap.engine.state.context import CHOSEN, Context
from apnap.engine.state.event import Event
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, HAND, PAST
from apnap.engine.state.words import Effect, Selector

_Moving = Move | CreateTokens | CreateCopies


@dataclass(eq=False)
class ForEachAtOnce(Effect):
    """Like `for_each`, but each step is taken for all of them before the next (CR 101.4, 608.2f).

    Their choices come first, and then their objects move or their damage is dealt as one event.
    """

    of: Selector
    name: str
    effect: Effect

    def resolve(self, state: State, ctx: Context) -> None:
        views = []
        for ref in self.of.refs(state, ctx):
            view = ctx.copy()
            view.notes = ctx.notes.with_refs(self.name, (ref,))
            view.report = ctx.report
            views.append(view)
        _follow(state, views, self.effect)
        _merge(ctx, views, self.name)


def _merge(ctx: Context, views: list[Context], own_name: str) -> None:
    """Keep what any of them noted, and forget what any of them forgot."""
    for name in sorted({name for view in views for name in view.notes.refs} - {own_name}):
        if not name.startswith(CHOSEN):
            before = ctx.notes.refs_of(name)
            lists = [view.notes.refs_of(name) for view in views]
            kept = [ref for ref in before if all(ref in each for each in lists)]
            added = [ref for each in lists for ref in each if ref not in before]
            ctx.notes = ctx.notes.with_refs(name, tuple(unique(kept + added)))
    ctx.moved = tuple(unique([*ctx.moved, *(ref for view in views for ref in view.moved)]))


def _follow(state: State, views: list[Context], effect: Effect) -> None:
    if not views:
        return
    if isinstance(effect, Sequence):
        for step in effect.effects:
            _follow(state, views, step)
    elif isinstance(effect, If):
        holds = [effect.condition.holds(state, view) for view in views]
        _branch(state, views, holds, effect.then, effect.otherwise)
    elif isinstance(effect, May):
        wishes = [_wishes(state, view, effect) for view in views]
        _branch(state, views, wishes, effect.effect, effect.otherwise)
    elif isinstance(effect, Naming):
        groups = [effect.what.refs(state, view) for view in views]
        _naming(state, views, effect.name, groups, effect.effect)
    elif isinstance(effect, Noting):
        for view, report in zip(views, _reporting(state, views, effect.effect), strict=True):
            note_refs(state, view, effect.name, effect.on_source, report)
    elif isinstance(effect, Afterwards):
        _afterwards(state, views, effect)
    else:
        _act(state, views, effect)


def _branch(
    state: State, views: list[Context], answers: list[bool], then: Effect, otherwise: Effect
) -> None:
    for wanted, effect in ((True, then), (False, otherwise)):
        _follow(state, [v for v, a in zip(views, answers, strict=True) if a == wanted], effect)


def _wishes(state: State, view: Context, may: May) -> bool:
    players = may.player.players(state, view) if may.effect.is_possible(state, view) else []
    return any(ask_yes_no(state, view, player, "may") for player in players)


def _naming(
    state: State, views: list[Context], name: str, groups: list[list[int]], effect: Effect
) -> None:
    before = [view.notes.refs_of(name) for view in views]
    for view, refs in zip(views, groups, strict=True):
        view.notes = view.notes.with_refs(name, tuple(refs))
    _follow(state, views, effect)
    for view, old in zip(views, before, strict=True):
        view.notes = view.notes.with_refs(name, old)


def _reporting(state: State, views: list[Context], effect: Effect) -> list[list[int]]:
    """Follows an instruction, and gives what it acted on for each."""
    outer = [view.report for view in views]
    reports: list[list[int]] = [[] for _ in views]
    for view, report in zip(views, reports, strict=True):
        view.report = report
    _follow(state, views, effect)
    for view, report, before in zip(views, reports, outer, strict=True):
        view.report = before
        if before is not None:
            before.extend(report)
    return reports


def _afterwards(state: State, views: list[Context], effect: Afterwards) -> None:
    reports = _reporting(state, views, effect.effect)
    acting = [view for view, report in zip(views, reports, strict=True) if report]
    outer = [view.report for view in acting]
    for view in acting:
        view.report = None
    _naming(state, acting, effect.name, [report for report in reports if report], effect.then)
    for view, before in zip(acting, outer, strict=True):
        view.report = before


def _act(state: State, views: list[Context], effect: Effect) -> None:
    if isinstance(effect, (Sacrifice, Destroy, Discard)):
        _remove(state, views, effect)
    elif isinstance(effect, _Moving) and not (isinstance(effect, Move) and effect.to == "library"):
        _move(state, views, effect)
    elif isinstance(effect, (DealDamage, DamageAtOnce)):
        _damage(state, views, effect)
    else:
        for view in views:
            effect.resolve(state, view)
            if isinstance(effect, (Choose, ChooseWord, ChooseNumber)):  # each keeps their own
                view.notes = view.notes.with_choices_of(notes_of(state, view, True))


def _remove(state: State, views: list[Context], effect: Sacrifice | Destroy | Discard) -> None:
    zone = HAND if isinstance(effect, Discard) else BATTLEFIELD
    groups = [
        effect.able(state, view)
        if isinstance(effect, Sacrifice)
        else effect.what.present_in(state, view, zone)
        for view in views
    ]
    shares = [[state.ref(card) for card in group] for group in groups]
    cards = unique([card for group in groups for card in group])
    if isinstance(effect, Sacrifice):
        moves = permanents.sacrifice(state, cards, views[0])
    elif isinstance(effect, Destroy):
        moves = permanents.destroy(state, cards, views[0], effect.can_regenerate)
    else:
        moves = library.discard(state, cards, views[0])
    for view, share in zip(views, shares, strict=True):
        view.moved = views[0].moved
        for event in moves:
            if event.card in share:
                view.acted_on(event.card)


def _move(state: State, views: list[Context], effect: _Moving) -> None:
    plans: list[list[Event]] = []
    for view in views:
        view.held_moves = []
        effect.resolve(state, view)
        plans.append(view.held_moves)
        view.held_moves = None
    planned = {event.card: event for plan in plans for event in plan}
    moves = move_all(state, list(planned.values()), views[0])
    for view, plan in zip(views, plans, strict=True):
        view.moved = views[0].moved
        own = [event for event in moves if _stands_for(event) in [each.card for each in plan]]
        effect.arrival.finish(state, view, own)
        for event in own:
            if not isinstance(effect, Move):
                view.acted_on(event.other)
            elif event.destination == effect.destination:
                view.acted_on(event.card)


def _stands_for(move: Event) -> int:
    """The object that was to move. An extra token keeps the one that it joins as its `amount`."""
    return move.amount if move.origin == PAST and move.amount else move.card


def _damage(state: State, views: list[Context], effect: Effect) -> None:
    plans: list[list[Event]] = []
    for view in views:
        view.held_damage = []
        effect.resolve(state, view)
        plans.append(view.held_damage)
        view.held_damage = None
    dealt = deal_damage(state, [event for plan in plans for event in plan])
    for view, plan in zip(views, plans, strict=True):
        for event in plan:
            if event in dealt:
                view.acted_on(event.other)
