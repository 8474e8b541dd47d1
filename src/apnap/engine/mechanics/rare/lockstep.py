"""One instruction that is followed for several objects or players at the same time."""

from dataclasses import dataclass, replace
from typing import TypeVar

from apnap.engine.mechanics.choosing import Choose, ChooseNumber, ChooseWord
from apnap.engine.mechanics.damage import DamageAtOnce, DealDamage
from apnap.engine.mechanics.drawing import FOUND, Discard, Search, shuffle_around
from apnap.engine.mechanics.filters import AllOf, Among, Not
from apnap.engine.mechanics.flow import ForEach, If, May, MayPay, Repeat, Sequence
from apnap.engine.mechanics.naming import Afterwards, Naming, Perform
from apnap.engine.mechanics.noting import Noting, note_refs, notes_of
from apnap.engine.mechanics.rare.card_naming import ChooseName
from apnap.engine.mechanics.rare.lockstep_payments import who_pays
from apnap.engine.mechanics.rare.loops import MOST_ROUNDS
from apnap.engine.mechanics.rare.sorting import ChoosePile
from apnap.engine.mechanics.selectors import Noted, Pick, unique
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
from apnap.engine.state.words import NOTHING, Effect, Selector

_Moving = Move | CreateTokens | CreateCopies
_Choosing = TypeVar("_Choosing", Search, Pick)
_TAKEN = Noted("taken in another round")


@dataclass(eq=False)
class ForEachAtOnce(Effect):
    """Like `for_each`, but each step is taken for all of them before the next (CR 101.4, 608.2f).

    Their choices come first, and then their objects move or their damage is dealt as one event.
    """

    of: Selector
    name: str
    effect: Effect

    def resolve(self, state: State, ctx: Context) -> None:
        _spread(state, [ctx], self)


@dataclass(eq=False)
class MovesAtOnce(Effect):
    """Several moves, to different places or in different ways, as one event (CR 608.2f)."""

    moves: tuple[Move, ...]

    def resolve(self, state: State, ctx: Context) -> None:
        _move(state, [(ctx, move) for move in self.moves])


def _spread(state: State, outer: list[Context], loop: ForEach | ForEachAtOnce) -> None:
    """Follows a loop for all of its rounds, in each of the rounds of a loop around it."""
    groups = []
    for ctx in outer:
        views = []
        for ref in loop.of.refs(state, ctx):
            view = ctx.copy()
            view.notes = ctx.notes.with_refs(loop.name, (ref,))
            view.report = ctx.report
            views.append(view)
        groups.append(views)
    _follow(state, [view for views in groups for view in views], loop.effect)
    for ctx, views in zip(outer, groups, strict=True):
        _merge(ctx, views, loop.name)


def _merge(ctx: Context, views: list[Context], own_name: str) -> None:
    """Keep what any of them noted, and forget what any of them forgot."""
    before_all = ctx.notes
    for view in views:
        for name, number in view.notes.numbers.items():
            if number != before_all.number(name) and not name.startswith(CHOSEN):
                ctx.notes = ctx.notes.with_number(name, number)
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
    elif isinstance(effect, (ForEach, ForEachAtOnce)):
        _spread(state, views, effect)
    elif isinstance(effect, MayPay):
        _branch(state, views, who_pays(state, views, effect), effect.then, effect.otherwise)
    elif isinstance(effect, Repeat):
        times = [effect.times.value(state, view) for view in views]
        for done in range(min(max(times), MOST_ROUNDS)):
            _follow(
                state, [v for v, n in zip(views, times, strict=True) if n > done], effect.effect
            )
    elif isinstance(effect, Perform):
        _follow(state, views, effect.effect)
        _act(state, views, replace(effect, effect=NOTHING))
    elif isinstance(effect, ChoosePile):
        for view in views:
            effect.choose(state, view)
        _follow(state, views, effect.then)
    elif isinstance(effect, Search):
        _search(state, views, effect)
    else:
        _act(state, views, effect)


def _search(state: State, views: list[Context], search: Search) -> None:
    """All search before anything found is moved, and each library is shuffled once."""
    searched: list[int] = []
    groups: list[list[int]] = []
    found: list[int] = []
    for view in views:
        owners = (search.library_of or search.player).players(state, view)
        own = [card for card in found if state.owner(card) in owners]
        cards = _sparing(state, view, search, own).find(state, view, searched)
        groups.append([state.ref(card) for card in cards])
        found += cards
    if search.shuffle == "before":
        shuffle_around(state, unique(searched), found)
    _naming(state, views, FOUND, groups, search.then)
    if search.shuffle == "after":
        shuffle_around(state, unique(searched), [])


def _sparing(state: State, view: Context, choice: _Choosing, taken: list[int]) -> _Choosing:
    """The same choice, but not of what has been chosen in another round."""
    if not taken:
        return choice
    view.notes = view.notes.with_refs(_TAKEN.name, tuple(state.ref(card) for card in taken))
    return replace(choice, filter=AllOf((choice.filter, Not(Among(_TAKEN)))))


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
    elif isinstance(effect, _Moving) and not _is_arranged(effect):
        _move(state, [(view, effect) for view in views])
    elif isinstance(effect, (DealDamage, DamageAtOnce)):
        _damage(state, views, effect)
    else:
        for view in views:
            effect.resolve(state, view)
            if isinstance(effect, (Choose, ChooseWord, ChooseNumber, ChooseName)):
                # Each round keeps its own choice.
                view.notes = view.notes.with_choices_of(notes_of(state, view, True))


def _is_arranged(effect: _Moving) -> bool:
    """Cards that are put into a library in some order go there one round after another."""
    if not isinstance(effect, Move) or effect.to != "library":
        return False
    return not (effect.is_random and "battlefield" in effect.origins)


def _remove(state: State, views: list[Context], effect: Sacrifice | Destroy | Discard) -> None:
    zone = HAND if isinstance(effect, Discard) else BATTLEFIELD
    groups: list[list[int]] = []
    for view in views:
        own = effect
        if isinstance(effect.what, Pick) and effect.what.their_own:
            taken = [card for group in groups for card in group]
            own = replace(effect, what=_sparing(state, view, effect.what, taken))
        groups.append(
            own.able(state, view)
            if isinstance(own, Sacrifice)
            else own.what.present_in(state, view, zone)
        )
    shares = [[state.ref(card) for card in group] for group in groups]
    cards = unique([card for group in groups for card in group])
    if isinstance(effect, Sacrifice):
        moves = permanents.sacrifice(state, cards, views[0])
    elif isinstance(effect, Destroy):
        moves = permanents.destroy(state, cards, views[0], effect.can_regenerate)
    else:
        moves = library.discard(state, cards, views[0])
    for view, share in zip(views, shares, strict=True):
        view.moved = tuple(unique([*view.moved, *views[0].moved]))
        for event in moves:
            if event.card in share:
                view.acted_on(event.card)


def _move(state: State, parts: list[tuple[Context, _Moving]]) -> None:
    plans: list[list[Event]] = []
    first = parts[0][0]
    for view, effect in parts:
        view.held_moves = []
        effect.resolve(state, view)
        plans.append(view.held_moves)
        view.held_moves = None
    planned = {event.card: event for plan in plans for event in plan}
    moves = move_all(state, list(planned.values()), first)
    for (view, effect), plan in zip(parts, plans, strict=True):
        view.moved = tuple(unique([*view.moved, *first.moved]))
        own = [event for event in moves if _stands_for(event) in [each.card for each in plan]]
        effect.arrival.finish(state, view, own)
        if isinstance(effect, Move) and effect.to == "library":
            effect.hide_order(state, view, [state.entity_of(event.card) for event in own])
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
