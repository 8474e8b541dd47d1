"""When an ability works and what it asks: its triggers, conditions and costs."""

from dataclasses import replace

from apnap.decks.facts import BASIC_LANDS, COLORS
from apnap.decks.swapping.roles.extents import (
    USUAL_X,
    needs_in,
    qualities_in,
    reach_of,
    size_of,
)
from apnap.decks.swapping.roles.frame import Frame
from apnap.decks.swapping.roles.parties import favoured_by, party_in
from apnap.decks.swapping.roles.role import EACH, MANA, ON_ENTERING, OPPONENT, YOU
from apnap.engine.mechanics import conditions as c
from apnap.engine.mechanics import cost_parts as p
from apnap.engine.mechanics import patterns as on
from apnap.engine.mechanics import selectors as s
from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.filters import AllOf, Among, HasStatus, InZone, IsPlayer, Not
from apnap.engine.mechanics.rare.casting_later import CouldBeginToCast
from apnap.engine.state.abilities import Cost
from apnap.engine.state.card import words_within
from apnap.engine.state.easing import Easing
from apnap.engine.state.words import Condition, CostPart, Filter, Pattern, Selector, words_held

AT_END_STEP = "at the end step"
ON_LEAVING = "on leaving"

# What giving up one object is worth in mana.
_PRICES = {"sacrifice": 1.6, "discard": 0.9, "exile": 1.3, "return": 0.6, "tap": 0.6, "reveal": 0.3}
_LANDS = {"land", *BASIC_LANDS.values()}
_EVENT_ODDS = {
    "attack": 0.7,
    "cast": 0.6,
    "tap_for_mana": 1.0,
    "tap": 0.8,
    "cycle": 0.8,
    "draw": 0.7,
}


def under(condition: Condition | None, frame: Frame) -> Frame:
    """The frame of what happens only if a condition holds."""
    if condition is None or isinstance(condition, CouldBeginToCast):
        return frame
    if isinstance(condition, c.AllTrue):
        for part in condition.conditions:
            frame = under(part, frame)
        return frame
    if isinstance(condition, c.Untrue) and isinstance(condition.condition, c.Exists):
        if favoured_by(condition.condition, frame) == OPPONENT:
            return replace(frame, only_when_ahead=True)
    if favoured := favoured_by(condition, frame):
        if favoured == OPPONENT:
            return frame.hedged(0.4, "only while you are behind")
        return replace(frame, only_when_ahead=True)
    if isinstance(condition, (c.YourTurn, c.During)):
        return frame.hedged(0.7, "only at certain times")
    tested = condition.left if isinstance(condition, c.Compare) else condition
    if isinstance(condition, c.Exists) and _is_as_usual(condition.of):
        return frame
    if isinstance(tested, (Count, c.Exists)) and isinstance(tested.of, s.Those):
        if isinstance(tested.of.of, s.Targeted):
            shares = [share for _, share in reach_of(tested.of, frame)]
            return frame.hedged(max(shares, default=0.3), "only against some targets")
    needs = () if isinstance(condition, c.Untrue) else needs_in(condition, frame)
    is_many = isinstance(condition, c.Compare) and size_of(condition.right) > 3
    return frame.hedged(0.6 if needs and not is_many else 0.3, "only on a condition", needs)


def _is_as_usual(what: Selector) -> bool:
    """Whether all it asks is that the source has not left its zone, or is not tapped."""
    plain = (s.Source, s.Those, s.AsTheyAre, InZone, AllOf, Not, IsPlayer)
    words = words_within(what)
    denied = [word.filter for word in words if isinstance(word, Not)]
    return all(
        isinstance(word, plain)
        or (isinstance(word, HasStatus) and word.statuses == ("tapped",) and word in denied)
        for word in words
    )


def triggered_by(pattern: Pattern, frame: Frame) -> Frame:
    frame = frame.on_terms(repeats=True, is_instant=False)
    match pattern:
        case on.While():
            return under(pattern.condition, triggered_by(pattern.event, frame))
        case on.Either():
            return triggered_by(pattern.first, frame)
        case on.StepBegins():
            party = party_in(pattern.player, frame) or EACH
            when = AT_END_STEP if "end" in pattern.steps else "each turn"
            return replace(frame, event_party=party).on_terms(when=when).hedged(0.9)
        case on.Moves() if _is_source(pattern.card):
            frame = replace(frame, event_party=YOU)
            if "battlefield" in pattern.destinations:
                return frame.on_terms(when=ON_ENTERING, repeats=False)
            return frame.on_terms(when=ON_LEAVING, repeats=False).hedged(0.45)
        case on.Moves() if any(isinstance(word, s.HostOf) for word in words_within(pattern.card)):
            return frame.on_terms(when="when its host leaves", repeats=False).hedged(0.4)
        case on.Moves():
            verb = "enters" if "battlefield" in pattern.destinations else "leaves"
            return _on_event(f"when another {verb}", 0.55, frame, pattern.card)
        case on.DamageEvent():
            frame = _on_event("on damage", 0.5, frame, pattern.source)
            return replace(frame, event_party=party_in(pattern.to, frame) or OPPONENT)
        case on.On():
            event = pattern.events[0]
            odds = _EVENT_ODDS.get(event, 0.3)
            when = f"on {event.replace('_', ' ')}"
            frame = _on_event(when, odds, frame, pattern.card, pattern.player)
            is_once = event in ("cast", "cycle") and _is_source(pattern.card)
            return frame.on_terms(repeats=not is_once)
    inner = next((part for part in words_held(pattern) if isinstance(part, Pattern)), None)
    if inner is not None:
        return triggered_by(inner, frame).hedged(0.7)
    return frame.on_terms(when="on an event").hedged(0.3)


def _on_event(when: str, odds: float, frame: Frame, card: Filter, *others: Filter) -> Frame:
    parties = (party_in(test, frame) for test in (*others, card))
    party = next(filter(None, parties), EACH)
    needs = qualities_in(card) if party != OPPONENT and not _is_source(card) else ()
    return replace(frame, event_party=party).on_terms(when=when).hedged(odds, needs=needs)


def _is_source(test: Filter) -> bool:
    if isinstance(test, Among):
        return isinstance(test.of, s.Source)
    parts = [] if isinstance(test, Not) else words_held(test)
    return any(_is_source(part) for part in parts if isinstance(part, Filter))


def mana_in(symbols: str) -> float:
    """Phyrexian mana is paid with life, and X is of a usual size."""
    total = 0.0
    for symbol in symbols.strip("{}").split("}{") if symbols else ():
        if symbol.isdigit():
            total += min(int(symbol), 20)
        else:
            total += USUAL_X if symbol == "X" else 0.3 if symbol.endswith("/P") else 1
    return total


def colors_in(symbols: str) -> tuple[str, ...]:
    """The coloured mana that a cost cannot do without, as needs."""
    return tuple(f"{MANA}{color}" for color in COLORS if f"{{{color}}}" in symbols)


def paying(cost: Cost, frame: Frame) -> Frame:
    """The frame of what that cost buys."""
    mana = mana_in(cost.mana)
    frame = frame.hedged(1, needs=colors_in(cost.mana))
    for part in cost.parts:
        price, caveat, needs = _price(part)
        mana += price
        frame = frame.hedged(1, caveat, needs)
    return frame.on_terms(mana=round(frame.terms.mana + mana, 2))


def uses_up_source(cost: Cost) -> bool:
    return any(
        isinstance(part, p.PayWith) and part.filter is None and part.action not in ("tap", "reveal")
        for part in cost.parts
    )


def _price(part: CostPart) -> tuple[float, str, tuple[str, ...]]:
    match part:
        case Easing() | p.PayByAddingCounters() | p.PayWith(filter=None):
            return 0, "", ()
        case p.PayLife():
            return 0.12 * size_of(part.amount), "costs life", ()
        case p.PayCounters():
            is_loyalty = part.kind == "loyalty"
            return (0, "", ()) if is_loyalty else (0.7 * size_of(part.count), "costs counters", ())
        case p.PayWith() if part.filter is not None:
            needs = qualities_in(part.filter)
            price = 0.35 if part.zone == "graveyard" else _PRICES.get(part.action, 1)
            if part.action == "sacrifice" and _LANDS.intersection(" ".join(needs).split()):
                price = 0.6
            caveat = f"you {part.action} {' '.join(needs).replace('|', ' or ') or 'other'} cards"
            return price * max(size_of(part.count), 0) ** (1 if price < 1 else 1.7), caveat, needs
    return 1.2, "has a further cost", ()
