"""Casting spells (CR 601) and playing lands (CR 305)."""

from typing import Final
from typing import cast as as_type

from mypy_extensions import i64

from apnap.engine.rules.announcing import (
    can_announce,
    carry_through,
    choose_all_targets,
    choose_modes,
    choose_x,
    is_foregone,
    is_plainly_affordable,
)
from apnap.engine.rules.attempts import Attempt
from apnap.engine.rules.commanders import set_times_cast, times_cast
from apnap.engine.rules.costs import Bill
from apnap.engine.rules.extra_costs import Extras, splice
from apnap.engine.rules.faces import (
    is_castable_from,
    kept_on_casting,
    preparer_of,
    traits_of_face,
    turn_to,
    unprepare,
)
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.mana_pool import keeps_books, note_symbols_in
from apnap.engine.rules.moving import (
    enter_showing,
    is_plain_move,
    move_all,
    move_plainly,
    planned_move,
    relocate_face_down,
)
from apnap.engine.rules.permits import (
    UNCONDITIONAL,
    Permit,
    choose_permit,
    follow_terms,
    land_permits,
    option_of,
    permits,
    use_up,
)
from apnap.engine.rules.proposals import answering_for_play
from apnap.engine.rules.purse import Purse
from apnap.engine.rules.questions import applies, total
from apnap.engine.rules.targeting import (
    HAS_TARGETS,
    announce_targets,
    can_choose,
)
from apnap.engine.rules.triggering import announce, emit, find_matches, fire
from apnap.engine.state.abilities import NO_COST, CastOption, Cost, ExtraCost, Spell
from apnap.engine.state.choice import (
    FIRST_CAST_OPTION,
    NORMALLY,
    WITHOUT_PAYING,
    face_of,
    faceless,
)
from apnap.engine.state.context import BESTOW, EXILE_AFTER, Context
from apnap.engine.state.event import CAST, PLAY_LAND
from apnap.engine.state.flags import LANDS_PLAYED, RELAYER, SPELLS_CAST
from apnap.engine.state.frames import DOWN, USUAL
from apnap.engine.state.permissions import SpellGrant
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    CANT_CAST,
    CANT_PLAY_LAND,
    EXTRA_LANDS,
    HAS_FLASH_TIMING,
    SPELLS_HAVE,
    SPLICE,
)
from apnap.engine.state.terms import (
    BATTLEFIELD,
    COMMAND,
    CREATURE,
    EXILE,
    HAND,
    LAND,
    MAIN1,
    MAIN2,
    NOBODY,
    STACK,
    ZONE_NAMES,
)
from apnap.engine.state.traits import Traits
from apnap.engine.state.words import ANYTHING

HAS_CAST: Final = "has cast a spell"  # a note on a player
FIRST_OF_GAME: Final = "first of the game"  # and one on the play that made it so


def can_play_land(state: State, player: i64, card: i64) -> bool:
    """CR 305.2, 305.3. Timing and permission are the caller's to check."""
    if not state.is_active(player) or applies(state, CANT_PLAY_LAND, card, player):
        return False
    return has_land_drop(state, player)


def has_land_drop(state: State, player: i64) -> bool:
    return state.tally(player, LANDS_PLAYED) <= total(state, EXTRA_LANDS, player)


def play_land(state: State, player: i64, card: i64, face: i64 = USUAL) -> None:
    state.add_to_tally(player, LANDS_PLAYED, 1)
    state.set_seen_by(card, state.every_seat())
    if state.is_heard(PLAY_LAND):
        announce(state, PLAY_LAND, state.ref(card), NOBODY, player, 0, ZONE_NAMES[state.zone(card)])
    if face == USUAL and is_plain_move(state, card, BATTLEFIELD):
        move_plainly(state, card, BATTLEFIELD, player, 0)
        return
    entry = planned_move(state, card, BATTLEFIELD)
    entry.player = player
    if face != USUAL:  # CR 712.12
        enter_showing(state, entry, traits_of_face(state, card, face))
    move_all(state, [entry])


def play_land_with_priority(state: State, player: i64, card: i64, face: i64) -> None:
    if state.zone(card) != HAND:
        before = turn_to(state, card, face)
        options = land_permits(state, player, card)
        state.set_traits(card, before)
        permit = choose_permit(state, player, card, options)
        use_up(state, permit)
        follow_terms(state, permit, card)
        for active in permit.actives:
            state.note_use(active.ability)
    play_land(state, player, card, face)


def base_cost(state: State, card: i64, way: i64, option: CastOption | None) -> Cost | None:
    """The mana cost or the alternative to it. None is unpayable (CR 118.6)."""
    if way == WITHOUT_PAYING:
        return NO_COST
    return state.traits(card).cost if option is None or option.cost is None else option.cost


def usable_permits(state: State, player: i64, card: i64, way: i64, purse: Purse) -> list[Permit]:
    """Those by which the player with priority can cast the face that is up, now."""
    option = option_of(state, card, way)
    before = _shape_for(state, card, option)
    options = permits(state, player, card, way)
    traits = state.traits(card)
    is_timely = len(options) > 0 and (
        traits.is_quick()
        or (option is not None and option.as_instant)
        or has_sorcery_timing(state, player)
        or applies(state, HAS_FLASH_TIMING, card, player)
    )
    state.set_traits(card, before)
    usable = []
    for permit in options:
        is_late = not is_timely and not permit.gives_flash()
        timed = Permit(permit.actives, needs_flash=True) if is_late else permit
        if traits.kit.may_buy_flash or not is_late:
            if can_cast(state, player, card, way, purse, timed):
                usable.append(timed)
    return usable


def has_sorcery_timing(state: State, player: i64) -> bool:
    """CR 307.1."""
    step = state.step()
    if step != MAIN1 and step != MAIN2:
        return False
    is_free = player == state.active_player() and state.count(0, STACK) == 0
    return is_free or state.settings.shares_turn


def _shape_for(state: State, card: i64, option: CastOption | None) -> Traits:
    """Show a card as the Aura it would be if bestowed (CR 702.103d). Returns what to set again."""
    before = state.traits(card)
    if option is not None and option.name == BESTOW:
        aura = before.copy()
        aura.types &= ~CREATURE
        aura.subtypes = ("Aura",)
        state.set_traits(card, aura)
    return before


def can_cast_normally(state: State, card: i64, cost: Cost, targets: i64, purse: Purse) -> bool:
    """`can_cast`, for a card in hand and its own `cost`, given a glance at its `targets`."""
    traits = state.traits(card)
    kit = traits.kit
    if targets == HAS_TARGETS and kit.can_be_cast_plainly and cost.is_plain:
        is_free = purse.is_at_most_printed and not state.is_answered(CANT_CAST)
        is_free = is_free and traits.face == USUAL
        if is_free and _is_left_alone(state, HAND) and purse.means.surely_pays(cost.mana_cost, 0):
            return True
    return can_cast(state, purse.player, card, NORMALLY, purse)


def can_cast(
    state: State, player: i64, card: i64, way: i64, purse: Purse, permit: Permit = UNCONDITIONAL
) -> bool:
    """Whether it could be carried through. Timing and permission are the caller's to check."""
    holder = state.controller(card)
    if holder != player:  # filters must see it as the caster's (CR 601.2a)
        state.set_controller(card, player)
        is_possible = can_cast(state, player, card, way, purse, permit)
        state.set_controller(card, holder)
        return is_possible
    if way < FIRST_CAST_OPTION:
        return _can_cast(state, player, card, way, permit.option, purse, permit)
    before = turn_to(state, card, face_of(way))
    option = permit.option or option_of(state, card, faceless(way))
    _shape_for(state, card, option)
    is_possible = _can_cast(state, player, card, faceless(way), option, purse, permit)
    state.set_traits(card, before)
    return is_possible


def _can_cast(
    state: State,
    player: i64,
    card: i64,
    way: i64,
    option: CastOption | None,
    purse: Purse,
    permit: Permit,
) -> bool:
    cost = base_cost(state, card, way, option)
    if cost is None or state.has_type(card, LAND) or applies(state, CANT_CAST, card, player):
        return False
    if state.traits(card).face != USUAL and not is_castable_from(state, card):
        return False
    play = _proposal(state, player, card, option, state.zone(card))
    if option is not None and not option.holds(state, play):
        return False
    kit = state.kit(card)
    if kit.is_plain_spell and option is None and permit is UNCONDITIONAL:
        if _is_left_alone(state, play.cast_from) and is_plainly_affordable(
            state, play, cost, purse
        ):
            return can_choose(state, play, kit.spell.targets)
    if not kit.spell.holds(state, play):
        return False
    bill = _bill_for(state, play, cost, option, permit)
    extras = _extra_costs(state, play, card, bill)
    if not extras:
        return can_announce(state, play, as_type(Spell, play.ability), bill, purse)
    return Extras(state, play, bill, extras, permit.needs_flash).can_finish(purse)


def _is_left_alone(state: State, origin: i64) -> bool:
    """Whether casting a card from there adds no cost and changes no permanent."""
    return origin != COMMAND and not state.roster().zones_watched >> origin & 1


def _proposal(
    state: State, player: i64, card: i64, option: CastOption | None, origin: i64
) -> Context:
    play = Context(state.ref(card), player, state.kit(card).spell)
    play.cast_from = origin
    if option is not None:
        play.ability = option.spell or play.ability
        play.notes = play.notes.with_number(option.name, 1)
        if option.exile_after:
            play.notes = play.notes.with_number(EXILE_AFTER, 1)
    return play


def _bill_for(
    state: State, play: Context, cost: Cost, option: CastOption | None, permit: Permit
) -> Bill:
    bill = Bill(state, play, cost)
    note_symbols_in(play, cost)
    if option is not None and option.extra is not None:
        bill.costs.append(option.extra)
    for index in range(len(permit.terms)):
        terms = permit.terms[index]
        bill.freedom = max(bill.freedom, terms.freedom)
        if terms.extra is not None:
            bill.costs.append(terms.extra)
        if terms.spell is not ANYTHING:
            bill.limits = (*bill.limits, permit.actives[index])
    return bill


def _extra_costs(state: State, play: Context, card: i64, bill: Bill) -> list[ExtraCost]:
    """Its own and those that it is granted. Granted changes to its cost go on the bill."""
    extras = state.kit(card).extra_costs
    if state.is_answered(SPELLS_HAVE):
        for active in answering_for_play(state, SPELLS_HAVE, play):
            kit = as_type(SpellGrant, active.ability).granted()
            extras = extras + kit.extra_costs
            bill.granted_rules = (*bill.granted_rules, *kit.own_cost_rules)
    return extras


def cast_with_priority(state: State, player: i64, card: i64, way: i64) -> bool:
    permit = UNCONDITIONAL
    is_usual = way == NORMALLY and state.zone(card) == HAND
    if not is_usual or state.kit(card).may_buy_flash:
        before = turn_to(state, card, face_of(way))
        options = usable_permits(state, player, card, faceless(way), Purse(state, player))
        state.set_traits(card, before)
        if not options:  # a redraw has made it another card
            return False
        permit = choose_permit(state, player, card, options)
    elif _cast_plainly(state, player, card):
        return True
    return cast(state, player, card, way, permit)


def _cast_plainly(state: State, player: i64, card: i64) -> bool:
    """Cast a card that has been offered from the hand, if that cannot fail. Says if it was."""
    kit = state.kit(card)
    cost = state.traits(card).cost
    if cost is None or not kit.is_plain_spell or kit.watches or not _is_left_alone(state, HAND):
        return False
    if (
        state.traits(card) is not state.details(card).base
        or state.roster().layer_inputs >> STACK & 1
    ):
        return False
    if state.may_trigger_on_move(HAND, STACK) or not is_foregone(
        state, player, card, kit.spell, cost
    ):
        return False
    _put_on_stack(state, player, card)
    play = _proposal(state, player, card, None, HAND)
    state.set_play(card, play)  # safe to fill in: a paused step is never continued, only run anew
    carry_through(state, play, kit.spell, cost)
    _become_cast(state, play, card)
    announce_targets(state, card, play)
    return True


def cast(state: State, player: i64, card: i64, way: i64, permit: Permit = UNCONDITIONAL) -> bool:
    """Says whether the spell was cast. If not, the game is as it was (CR 733.1)."""
    attempt = Attempt(state)
    if face_of(way):
        turn_to(state, card, face_of(way))
    return attempt.finish(_propose_and_pay(state, player, card, faceless(way), permit))


def _propose_and_pay(state: State, player: i64, card: i64, way: i64, permit: Permit) -> bool:
    # 1. The card moves to the stack (CR 601.2a).
    option = permit.option or option_of(state, card, way)
    cost = base_cost(state, card, way, option)
    if cost is None:
        return False
    origin = state.zone(card)
    preparer = preparer_of(state, card) if origin == EXILE else i64(NOBODY)
    use_up(state, permit)
    _put_on_stack(state, player, card)
    play = _proposal(state, player, card, option, origin)
    state.set_play(card, play)  # safe to fill in: a paused step is never continued, only run anew
    if option is not None:
        if option.then is not None:
            option.then.resolve(state, play)
        if state.kit(card).roster_zones >> STACK & 1:
            state.add_chore(RELAYER)
            refresh(state)
    follow_terms(state, permit, card)

    # 2. Optional costs, modes, X and targets are announced (CR 601.2b-d).
    bill = _bill_for(state, play, cost, option, permit)
    extra_costs = _extra_costs(state, play, card, bill)
    extras = Extras(state, play, bill, extra_costs, permit.needs_flash) if extra_costs else None
    if (extras is not None and not extras.choose()) or not _announce(state, play, bill):
        return False

    # 3. The total cost is paid (CR 601.2f-h), and the spell becomes cast (CR 601.2i).
    if not bill.pay():
        return False
    if state.observer is not None:
        _note_uses(state, bill, option, permit)
    if preparer != NOBODY:
        unprepare(state, preparer)  # CR 722.3c
    if state.is_answered(SPELLS_HAVE):
        for active in answering_for_play(state, SPELLS_HAVE, play):
            as_type(SpellGrant, active.ability).bestow_on(state, active.ctx, card)
    _become_cast(state, play, card)
    if extras is not None:
        extras.follow_up()
    announce_targets(state, card, play)
    return True


def _become_cast(state: State, play: Context, card: i64) -> None:
    player = play.controller
    nth = state.add_to_tally(player, SPELLS_CAST, 1)
    if keeps_books(state) and not state.notes(player).number(HAS_CAST):
        state.set_notes(player, state.notes(player).with_number(HAS_CAST, 1))
        play.notes = play.notes.with_number(FIRST_OF_GAME, 1)
    if play.cast_from == COMMAND:
        set_times_cast(state, card, times_cast(state, card) + 1)
    if state.kit(card).roster_zones >> STACK & 1:
        state.add_chore(RELAYER)  # its own abilities can now see X
    refresh(state)
    announce(state, CAST, play.source, NOBODY, player, nth)


def _note_uses(state: State, bill: Bill, option: CastOption | None, permit: Permit) -> None:
    for cost in bill.costs:
        state.note_use(cost)
    if option is not None:
        state.note_use(option)
    for active in permit.actives:
        state.note_use(active.ability)


def _announce(state: State, play: Context, bill: Bill) -> bool:
    if not choose_modes(state, play, as_type(Spell, play.ability), bill):
        return False
    if state.is_answered(SPLICE):
        splice(state, play, bill)
    spell = as_type(Spell, play.ability)
    return choose_x(state, play, spell, bill) and choose_all_targets(state, play, spell, bill)


def _put_on_stack(state: State, player: i64, card: i64) -> None:
    if not state.hears_move(state.zone(card), STACK):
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
