"""Whose the players or objects are that a word names."""

from dataclasses import replace

from apnap.decks.swapping.roles.frame import Frame
from apnap.decks.swapping.roles.role import CHOSEN, EACH, LEADER, OPPONENT, YOU
from apnap.engine.mechanics import filters as f
from apnap.engine.mechanics import selectors as s
from apnap.engine.mechanics.amounts import Count, Measured
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.state.words import Amount, Filter, Number, Selector, Word, words_held

_ONE_OBJECT = (s.Source, s.HostOf, s.Targeted, s.Noted, s.FromEvent)
_OTHER = {YOU: OPPONENT, OPPONENT: YOU}


def party_of(selector: Selector, frame: Frame) -> str:
    match selector:
        case s.You() | s.Source():
            return YOU
        case s.Opponents() | s.DefendingPlayer():
            return OPPONENT
        case s.EachPlayer() | s.EverySeat():
            return EACH
        case s.ActivePlayer() | s.FromEvent():
            return frame.event_party
        case s.Targeted():
            target = frame.target(selector.slot)
            if target is None:
                return CHOSEN
            is_pair = isinstance(target.least, Number) and target.least.number > 1
            if is_pair and target.zones == ("players",):
                return EACH
            return party_in(target.filter, replace(frame, targets=())) or CHOSEN
        case s.HostOf():
            return (frame.host and party_in(frame.host.filter, replace(frame, host=None))) or CHOSEN
        case s.ControllerOf() | s.OwnerOf():
            # What is done to the controller of a target goes with harming it, unless it is a host.
            party = party_of(selector.of, frame)
            is_host = isinstance(selector.of, (s.HostOf, s.FromEvent))
            return OPPONENT if party == CHOSEN and not is_host else party
        case s.Noted():
            named, outer = looked_up(selector, frame)
            return CHOSEN if named is None else party_of(named, outer)
        case s.Every():
            return party_in(selector.filter, frame) or EACH
        case s.Those():
            return party_in(selector.filter, frame) or party_of(selector.of, frame)
        case s.Pick():
            if selector.their_own:
                return party_of(selector.chooser, frame)
            party = party_in(selector.filter, frame) or party_of(selector.among, frame)
            return CHOSEN if party == EACH else party
    parties = {party_of(part, frame) for part in words_held(selector) if isinstance(part, Selector)}
    return EACH if {YOU, OPPONENT} <= parties else min(parties, default=CHOSEN)


def looked_up(noted: s.Noted, frame: Frame) -> tuple[Selector | None, Frame]:
    """What a name stands for, and a frame in which it cannot stand for itself."""
    others = {name: what for name, what in frame.names.items() if name != noted.name}
    return frame.names.get(noted.name), replace(frame, names=others)


def party_in(test: Filter, frame: Frame) -> str | None:
    """The party that a filter keeps to, if it does."""
    match test:
        case f.ControlledBy() | f.OwnedBy():
            return party_of(test.players, frame)
        case f.Among():
            return party_of(test.of, frame)
        case f.Not():
            inner = test.filter
            is_object = isinstance(inner, f.Among) and not isinstance(inner.of, s.You)
            return None if is_object else _OTHER.get(party_in(inner, frame) or "")
        case f.Has() if test.relation in ("=", ">=", ">") and _is_best_player(test.amount):
            return LEADER
        case f.AllOf():
            return next(filter(None, (party_in(part, frame) for part in test.filters)), None)
        case f.AnyOf():
            parties = {party_in(part, frame) for part in test.filters}
            return parties.pop() if len(parties) == 1 else YOU if parties == {YOU, CHOSEN} else None
    return None


def favoured_by(condition: Word, frame: Frame) -> str | None:
    """If a condition weighs one side against another, the side that must have more."""
    if isinstance(condition, Compare) and condition.relation != "!=":
        more, less = condition.left, condition.right
        if condition.relation[0] == "<" or (condition.relation == "=" and not _is_greatest(less)):
            more, less = less, more
        is_contest = condition.relation != "=" or _is_greatest(less)
        first, second = _owner(more, frame), _owner(less, frame)
        if is_contest and first and second and (first != second or _is_greatest(less)):
            return first
    if isinstance(condition, Exists) and isinstance(condition.of, (s.Those, s.Every)):
        tests = conjuncts(condition.of.filter)
        contests = [test for test in tests if isinstance(test, f.Has) and _is_greatest(test.amount)]
        if any(test.relation in ("=", ">=", ">") for test in contests):
            rest = f.AllOf(tuple(test for test in tests if test not in contests))
            among = condition.of.of if isinstance(condition.of, s.Those) else s.EachPlayer()
            party = party_in(rest, frame) or party_of(among, frame)
            return None if party == CHOSEN else party
    return None


def narrowed(selector: Selector) -> Selector:
    """`Every creature that is the host` as `the host, if it is a creature`."""
    tests = conjuncts(selector.filter) if isinstance(selector, s.Every) else []
    for test in tests:
        if isinstance(test, f.Among) and isinstance(test.of, _ONE_OBJECT):
            return s.Those(test.of, f.AllOf(tuple(each for each in tests if each is not test)))
    return selector


def conjuncts(test: Filter) -> list[Filter]:
    if isinstance(test, f.AllOf):
        return [each for part in test.filters for each in conjuncts(part)]
    return [test]


def _is_greatest(amount: Amount) -> bool:
    return isinstance(amount, Measured) and amount.take == "greatest"


def _is_best_player(amount: Amount) -> bool:
    if not isinstance(amount, Measured) or not _is_greatest(amount):
        return False
    among = amount.of.of if isinstance(amount.of, s.Those) else amount.of
    is_players = isinstance(among, s.Every) and among.zones == ("players",)
    return is_players or isinstance(among, s.EachPlayer)


def _owner(amount: Amount, frame: Frame) -> str | None:
    """The side whose life, cards or permanents an amount counts. One object is no side."""
    if not isinstance(amount, (Count, Measured)):
        return None
    if isinstance(amount.of, (s.Source, s.Noted, s.HostOf)):
        return None
    is_object = isinstance(amount.of, s.FromEvent) and amount.of.role != "player"
    if isinstance(amount.of, s.Targeted):
        target = frame.target(amount.of.slot)
        is_object = target is None or target.zones != ("players",)
    return None if is_object else party_of(amount.of, frame)
