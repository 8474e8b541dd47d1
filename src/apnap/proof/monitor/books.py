"""Life, mana, land drops and summoning sickness, kept from events alone."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from apnap.engine.rules.phasing import phased_out
from apnap.engine.rules.questions import applies, total
from apnap.engine.state import event as kinds
from apnap.engine.state import statics
from apnap.engine.state.choice import Observer
from apnap.engine.state.event import Event
from apnap.engine.state.flags import HAVE_PRIORITY, LANDS_PLAYED
from apnap.engine.state.keywords import HASTE
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, HAND, LIBRARY, STACK, UPKEEP, bounded
from apnap.engine.state.words import Word
from apnap.proof.monitor.finding import Finding, named

_BOOKED: Final = (
    1 << kinds.GAIN_LIFE
    | 1 << kinds.LOSE_LIFE
    | 1 << kinds.POOL
    | 1 << kinds.STEP
    | 1 << kinds.PLAY_LAND
    | 1 << kinds.CHANGE_CONTROL
    | 1 << kinds.ATTACK
    | 1 << kinds.SHUFFLE
    | 1 << kinds.CAST
)


@final
class _Page:
    """The books after one event. Pages share their lists, so an entry replaces a list."""

    def __init__(self, turn: i64, life: list[int], mana: list[int], veterans: list[int]) -> None:
        self.turn = turn
        self.life = life
        self.mana = mana
        self.veterans = veterans  # what the active player has controlled since the turn began
        self.lands = 0
        self.mana_due = 0  # for the spell that is being cast
        self.finding: Finding | None = None

    def next(self) -> _Page:
        page = _Page(self.turn, self.life, self.mana, self.veterans)
        page.lands = self.lands
        page.mana_due = self.mana_due
        page.finding = self.finding
        return page


@final
class Books(Observer):
    """`words_used` gathers the abilities that have done something."""

    def __init__(self, state: State) -> None:
        seats = range(state.player_count)
        ready = [
            state.ref(each) for each in state.permanents() if not state.is_summoning_sick(each)
        ]
        life: list[int] = [state.life(seat) for seat in seats]
        page = _Page(state.turn(), life, [state.pool_total(seat) for seat in seats], ready)
        page.lands = state.tally(state.active_player(), LANDS_PLAYED)
        self._pages = [page]
        self.words_used: set[Word] = set()

    def used(self, word: Word) -> None:
        self.words_used.add(word)

    def rewound(self, count: i64) -> None:
        del self._pages[-count:]

    def saw(self, state: State, event: Event) -> None:
        page = self._pages[-1]
        is_casting = event.kind == kinds.MOVE and event.destination == STACK
        if event.kind == kinds.ACTION and event.label == "restart":
            page = _first_page_of_restart(state, page)
        elif _BOOKED >> event.kind & 1 or is_casting or state.turn() != page.turn:
            page = page.next()
            try:
                _enter(state, page, event)
            except Finding as finding:  # It stands only if the event is not taken back.
                page.finding = page.finding or finding
        self._pages.append(page)

    def check(self, state: State) -> None:
        page = self._pages[-1]
        if page.finding is not None:
            raise page.finding
        if state.is_mid_step or state.is_over():
            return
        for seat in state.players():
            if state.life(seat) != page.life[seat]:
                detail = (
                    f"player {seat} has {state.life(seat)}, and events make it {page.life[seat]}"
                )
                raise Finding("life", "119.3", detail)
            held = state.pool_total(seat)
            if held != page.mana[seat]:
                detail = f"player {seat} has {held}, and events make it {page.mana[seat]}"
                raise Finding("mana", "106.4", detail)


def _first_page_of_restart(state: State, last: _Page) -> _Page:
    """Life and mana start afresh, with no event of their own (CR 727.1)."""
    life: list[int] = [state.settings.starting_life()] * state.player_count
    page = _Page(-1, life, [0] * state.player_count, [])
    page.finding = last.finding
    return page


def _changed(numbers: list[int], seat: i64, change: i64) -> list[int]:
    numbers = numbers.copy()
    numbers[seat] = bounded(numbers[seat] + change)
    return numbers


def _enter(state: State, page: _Page, event: Event) -> None:
    kind = event.kind
    if state.turn() != page.turn or (kind == kinds.STEP and event.amount == UPKEEP):
        active = state.active_player()
        away = [each for each in phased_out(state) if state.controller(each) == active]
        page.veterans = [state.ref(each) for each in state.cards(active, BATTLEFIELD) + away]
        page.lands = page.lands if state.turn() == page.turn else 0
        page.turn = state.turn()
    if kind == kinds.GAIN_LIFE or kind == kinds.LOSE_LIFE:
        sign = 1 if kind == kinds.GAIN_LIFE else -1
        page.life = _changed(page.life, event.player, sign * event.amount)
    elif kind == kinds.POOL:
        page.mana = _changed(page.mana, event.player, event.amount)
        page.mana_due += min(event.amount, 0)
    elif kind == kinds.STEP:
        _begin_step(state, page)
    elif kind == kinds.PLAY_LAND:
        _play_land(state, page, event.player)
    elif kind == kinds.CHANGE_CONTROL:
        page.veterans = [ref for ref in page.veterans if ref != event.card]
    elif kind == kinds.ATTACK:
        _attack(state, page, state.recall(event.card))
    elif kind == kinds.SHUFFLE:
        _check_shuffled(state, event.player)
    elif kind == kinds.MOVE and event.destination == STACK:
        page.mana_due = _plain_price(state, event)
    elif kind == kinds.CAST and page.mana_due > 0 and _is_cast_plainly(state, event):
        spell = named(state, state.entity_of(event.card))
        raise Finding("mana", "601.2h", f"{spell} was cast for {page.mana_due} mana too little")


def _is_cast_plainly(state: State, event: Event) -> bool:
    play = state.play(state.recall(event.card))
    return play is not None and not play.notes.numbers


def _plain_price(state: State, event: Event) -> i64:
    """The mana value of a spell whose cost nothing can lessen, or else 0."""
    traits = state.traits(state.entity_of(event.card))
    kit, cost = traits.kit, traits.cost
    if cost is None or cost.mana_cost.flexible or event.origin != HAND or traits.face:
        return 0
    if kit.cast_options or kit.may_cost_less or kit.extra_costs or kit.own_cost_rules:
        return 0
    if state.stage() != HAVE_PRIORITY or state.roster().rule_changes:
        return 0
    return cost.mana_cost.mana_value()


def _begin_step(state: State, page: _Page) -> None:
    for seat in state.players():
        lasting = [pool for pool in state.restricted_mana() if pool.rider and pool.rider.until]
        may_keep = len(lasting) > 0 or state.is_answered(statics.KEEPS_MANA)
        if state.pool_total(seat) > (page.mana[seat] if may_keep else 0):
            raise Finding("mana", "500.5", f"player {seat} kept mana from the step before")
    page.mana = [state.pool_total(seat) for seat in range(state.player_count)]


def _play_land(state: State, page: _Page, player: i64) -> None:
    page.lands += 1
    if player != state.active_player():
        raise Finding("lands", "305.3", f"player {player} played a land in another's turn")
    if page.lands > 1 + total(state, statics.EXTRA_LANDS, player):
        raise Finding("lands", "305.2", f"player {player} played land number {page.lands}")


def _attack(state: State, page: _Page, creature: i64) -> None:
    if state.zone(creature) != BATTLEFIELD or state.ref(creature) in page.veterans:
        return
    if not state.has_keyword(creature, HASTE):
        if not applies(state, statics.ATTACKS_AS_IF_HASTY, creature):
            raise Finding("timing", "302.6", f"{named(state, creature)} attacked too soon")


def _check_shuffled(state: State, player: i64) -> None:
    for card in state.cards(player, LIBRARY)[:-1]:  # An effect may keep the top card in view.
        if state.seen_by(card):
            raise Finding("secrets", "401.2", f"{named(state, card)} is known after a shuffle")
