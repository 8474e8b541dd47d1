"""Casting spells (CR 601) and playing lands (CR 305)."""

from mypy_extensions import i64

from apnap.engine.rules.announcing import can_announce, choose_all_targets, choose_modes, choose_x
from apnap.engine.rules.asking import ask, question
from apnap.engine.rules.attempts import Attempt
from apnap.engine.rules.commanders import set_times_cast, times_cast
from apnap.engine.rules.costs import Bill
from apnap.engine.rules.faces import (
    is_castable_from,
    kept_on_casting,
    preparer_of,
    traits_of_face,
    turn_to,
    unprepare,
)
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.moving import enter_showing, move_all, planned_move, relocate_face_down
from apnap.engine.rules.purse import Purse
from apnap.engine.rules.questions import applies, total
from apnap.engine.rules.targeting import announce_targets
from apnap.engine.rules.triggering import announce, emit, find_matches, fire
from apnap.engine.state.abilities import NO_COST, CastOption, Cost, ExtraCost
from apnap.engine.state.choice import FIRST_CAST_OPTION, WITHOUT_PAYING, YES_NO, face_of, faceless
from apnap.engine.state.context import EXILE_AFTER, Context
from apnap.engine.state.event import CAST, MOVE, PLAY_LAND
from apnap.engine.state.flags import LANDS_PLAYED, RELAYER, SPELLS_CAST
from apnap.engine.state.frames import DOWN, USUAL
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_CAST, CANT_PLAY_LAND, EXTRA_LANDS
from apnap.engine.state.terms import BATTLEFIELD, COMMAND, EXILE, LAND, NOBODY, STACK


def can_play_land(state: State, player: i64, card: i64) -> bool:
    """CR 305.2, 305.3. Timing and permission are the caller's to check."""
    if state.active_player() != player or applies(state, CANT_PLAY_LAND, card, player):
        return False
    return state.tally(player, LANDS_PLAYED) <= total(state, EXTRA_LANDS, player)


def play_land(state: State, player: i64, card: i64, face: i64 = USUAL) -> None:
    state.add_to_tally(player, LANDS_PLAYED, 1)
    state.set_seen_by(card, state.every_seat())
    announce(state, PLAY_LAND, state.ref(card), NOBODY, player)
    entry = planned_move(state, card, BATTLEFIELD)
    entry.player = player
    if face != USUAL:  # CR 712.12
        enter_showing(state, entry, traits_of_face(state, card, face))
    move_all(state, [entry])


def option_of(state: State, card: i64, way: i64) -> CastOption | None:
    if faceless(way) < FIRST_CAST_OPTION:
        return None
    traits = traits_of_face(state, card, face_of(way)) if face_of(way) else state.traits(card)
    return traits.kit.cast_options[faceless(way) - FIRST_CAST_OPTION]


def base_cost(state: State, card: i64, way: i64) -> Cost | None:
    """The mana cost or the alternative to it. None is unpayable (CR 118.6)."""
    if way == WITHOUT_PAYING:
        return NO_COST
    option = option_of(state, card, way)
    return state.traits(card).cost if option is None or option.cost is None else option.cost


def can_cast(state: State, player: i64, card: i64, way: i64, purse: Purse) -> bool:
    """Whether it could be carried through. Timing and permission are the caller's to check."""
    if face_of(way):
        before = turn_to(state, card, face_of(way))
        is_possible = can_cast(state, player, card, faceless(way), purse)
        state.set_traits(card, before)
        return is_possible
    cost = base_cost(state, card, way)
    traits = state.traits(card)
    if cost is None or traits.types & LAND or applies(state, CANT_CAST, card, player):
        return False
    if traits.face != USUAL and not is_castable_from(state, card):
        return False
    spell = traits.kit.spell
    play = Context(state.ref(card), player, spell)
    play.cast_from = state.zone(card)
    option = option_of(state, card, way)
    if option is not None:
        if not option.holds(state, play):
            return False
        play.notes = play.notes.with_number(option.name, 1)
    if not spell.holds(state, play):
        return False
    bill = _bill_for(state, play, cost, traits.kit.extra_costs)
    return bill.is_affordable(purse) and can_announce(state, play, spell, bill, purse)


def _bill_for(state: State, play: Context, cost: Cost, extras: list[ExtraCost]) -> Bill:
    bill = Bill(state, play, cost)
    for extra in extras:
        if not extra.name and extra.holds(state, play):
            bill.costs.append(extra.cost)
    return bill


def cast(state: State, player: i64, card: i64, way: i64) -> bool:
    """Says whether the spell was cast. If not, the game is as it was (CR 733.1)."""
    attempt = Attempt(state)
    if face_of(way):
        turn_to(state, card, face_of(way))
    return attempt.finish(_propose_and_pay(state, player, card, faceless(way)))


def _propose_and_pay(state: State, player: i64, card: i64, way: i64) -> bool:
    # 1. The card moves to the stack (CR 601.2a).
    cost = base_cost(state, card, way)
    option = option_of(state, card, way)
    if cost is None:
        return False
    origin = state.zone(card)
    preparer = preparer_of(state, card) if origin == EXILE else NOBODY
    _put_on_stack(state, player, card)
    kit = state.traits(card).kit
    play = Context(state.ref(card), player, kit.spell)
    play.cast_from = origin
    state.set_play(card, play)  # safe to fill in: a paused step is never continued, only run anew
    if option is not None:
        play.notes = play.notes.with_number(option.name, 1)
        if option.exile_after:
            play.notes = play.notes.with_number(EXILE_AFTER, 1)

    # 2. Modes, optional costs, X and targets are announced (CR 601.2b-d).
    bill = _bill_for(state, play, cost, kit.extra_costs)
    for extra in kit.extra_costs:
        if extra.name:
            _offer_extra_cost(state, play, bill, extra)
    if not choose_modes(state, play, kit.spell, bill) or not choose_x(state, play, kit.spell, bill):
        return False
    if not choose_all_targets(state, play, kit.spell, bill):
        return False

    # 3. The total cost is paid (CR 601.2f-h), and the spell becomes cast (CR 601.2i).
    if not bill.pay():
        return False
    if preparer != NOBODY:
        unprepare(state, preparer)  # CR 722.3c
    nth = state.add_to_tally(player, SPELLS_CAST, 1)
    if origin == COMMAND:
        set_times_cast(state, card, times_cast(state, card) + 1)
    if kit.roster_zones >> STACK & 1:
        state.add_chore(RELAYER)  # its own abilities can now see X
    refresh(state)
    announce(state, CAST, play.source, NOBODY, player, nth)
    announce_targets(state, card, play)
    return True


def _put_on_stack(state: State, player: i64, card: i64) -> None:
    if not state.is_heard(MOVE):
        _relocate_to_stack(state, player, card)
        refresh(state)
        return
    event = planned_move(state, card, STACK)
    looking_back = find_matches(state, [event], True)
    _relocate_to_stack(state, player, card)
    refresh(state)
    fire(state, looking_back)
    emit(state, event)


def _relocate_to_stack(state: State, player: i64, card: i64) -> None:
    if state.traits(card).face == DOWN:
        relocate_face_down(state, card, STACK, player, kept_on_casting(state, card))
    else:
        state.relocate(card, STACK, player, 0, kept_on_casting(state, card))


def _offer_extra_cost(state: State, play: Context, bill: Bill, extra: ExtraCost) -> None:
    purse = Purse(state, play.controller)
    while True:
        unpaid = play.notes
        bill.costs.append(extra.cost)
        play.notes = unpaid.with_number(extra.name, unpaid.number(extra.name) + 1)
        is_affordable = bill.is_affordable(purse)
        if not is_affordable or not _wants_to_pay(state, play, extra):
            bill.costs.pop()
            play.notes = unpaid
            return
        if not extra.repeatable:
            return


def _wants_to_pay(state: State, play: Context, extra: ExtraCost) -> bool:
    choice = question(play, play.controller, "extra_cost", YES_NO, [1, 0])
    choice.items = [extra]
    return ask(state, choice) == 1
