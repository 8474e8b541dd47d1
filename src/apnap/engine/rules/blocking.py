"""Declaring blockers (CR 509), one creature at a time."""

from typing import Final

from mypy_extensions import i64

from apnap.engine.rules.asking import UNANSWERED, offer, recorded_answer
from apnap.engine.rules.attacker_groups import AttackerGroups
from apnap.engine.rules.attacking import attackers
from apnap.engine.rules.attempts import Attempt
from apnap.engine.rules.banding import block_whole_bands
from apnap.engine.rules.block_plans import BlockPlan, are_blockers_tied, most_blocks
from apnap.engine.rules.declaring import NO_LIMIT, bill_for
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.paying import pay_mana
from apnap.engine.rules.questions import applies, numbers, rules_on
from apnap.engine.rules.triggering import emit_all
from apnap.engine.rules.twins import distinct
from apnap.engine.state.choice import ENTITIES, Choice
from apnap.engine.state.event import BLOCK, UNBLOCKED, Event
from apnap.engine.state.flags import BLOCKED, BLOCKS_SEVERAL, HAS_BANDS
from apnap.engine.state.keywords import (
    FEAR,
    FLYING,
    HORSEMANSHIP,
    INTIMIDATE,
    MENACE,
    REACH,
    SHADOW,
    SKULK,
)
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    BLOCK_COST,
    BLOCKS_AS_IF_REACH,
    BLOCKS_AS_IF_UNTAPPED,
    BLOCKS_CHOSEN_BY_YOU,
    CANT_BLOCK,
    EXTRA_BLOCKS,
    IGNORES_SHADOW,
    MAX_BLOCKERS,
    MIN_BLOCKERS,
    PROTECTION,
)
from apnap.engine.state.terms import ARTIFACT, BATTLEFIELD, COLOR_NAMES, CREATURE, NOBODY

_BLACK: Final = 1 << COLOR_NAMES.index("black")


def blockers_of(state: State, attacker: i64) -> list[int]:
    ref = state.ref(attacker)
    found = []
    card = state.first(state.defender(attacker), BATTLEFIELD)
    while card:
        if state.is_blocking(card) and (
            state.foe(card) == ref
            or (state.has_flag(card, BLOCKS_SEVERAL) and ref in state.foes(card))
        ):
            found.append(card)
        card = state.after(card)
    return found


def could_block(state: State, blocker: i64, attacker: i64) -> bool:
    """Whether evasion and restrictions allow the pairing, status apart (CR 509.1b)."""
    mine = state.traits(blocker)
    theirs = state.traits(attacker)
    evasion = theirs.keywords
    if evasion & FLYING and not mine.keywords & (FLYING | REACH):
        if not applies(state, BLOCKS_AS_IF_REACH, blocker, attacker):
            return False  # CR 702.9b
    if (evasion ^ mine.keywords) & SHADOW:
        if mine.keywords & SHADOW or not applies(state, IGNORES_SHADOW, blocker):
            return False  # CR 702.28b
    if evasion & ~mine.keywords & HORSEMANSHIP:
        return False  # CR 702.31b
    if not mine.types & ARTIFACT:
        if evasion & FEAR and not mine.colors & _BLACK:
            return False  # CR 702.36b
        if evasion & INTIMIDATE and not mine.colors & theirs.colors:
            return False  # CR 702.13b
    if evasion & SKULK and state.power(blocker) > state.power(attacker):
        return False  # CR 702.118b
    if applies(state, PROTECTION, attacker, blocker):
        return False  # CR 702.16f
    return not applies(state, CANT_BLOCK, blocker, attacker)


def least_blockers(state: State, attacker: i64) -> i64:
    """How many it takes to block it at all (CR 702.111b)."""
    least = 2 if state.has_keyword(attacker, MENACE) else 1
    if state.is_answered(MIN_BLOCKERS):
        least = max([least, *numbers(state, MIN_BLOCKERS, attacker)])
    return least


def _is_ready(state: State, card: i64) -> bool:
    """CR 509.1a."""
    if not state.can_fight(card):
        return False
    return not state.is_tapped(card) or applies(state, BLOCKS_AS_IF_UNTAPPED, card)


def _can_block(state: State, blocker: i64, attacker: i64) -> bool:
    is_defending = state.defender(attacker) == state.controller(blocker)
    return is_defending and could_block(state, blocker, attacker)


def _has_room(state: State, attacker: i64) -> bool:
    if not state.is_answered(MAX_BLOCKERS):
        return True
    needed = max(len(blockers_of(state, attacker)) + 1, least_blockers(state, attacker))
    return needed <= min([needed, *numbers(state, MAX_BLOCKERS, attacker)])


def move_to_next_blocker(state: State, player: i64, card: i64) -> bool:
    """Put the cursor on the next creature that might block, if there is one.

    It looks from `player`'s `card` on, and then at the later players' in turn order (CR 802.4).
    """
    while True:
        card = state.of_type_from(card, CREATURE)
        while card and not _is_ready(state, card):
            card = state.of_type_from(state.after(card), CREATURE)
        player = (player + 1) % state.player_count
        if card or player == state.active_player():
            state.set_cursor(card)
            return card != 0
        card = state.first(player, BATTLEFIELD)


def declare_next_blocker(state: State) -> bool:
    """Ask about the creature at the cursor. Says whether the declaration is now complete."""
    card = state.cursor()
    blocked = recorded_answer(state)
    if blocked == UNANSWERED:
        options = _options(state, card)
        choice = Choice(state.controller(card), "block", ENTITIES, options)
        choice.subject = card
        if state.is_answered(BLOCKS_CHOSEN_BY_YOU):
            _hand_to_another(state, choice)
        blocked = offer(state, choice, len(options) > 1)
        if blocked == UNANSWERED:
            return False
    if blocked != NOBODY:
        state.set_blocking(card, blocked)
        state.set_flag(blocked, BLOCKED)
        if isinstance(state.scratch, AttackerGroups):
            state.scratch.note_block(state, card, blocked)
        if state.is_answered(EXTRA_BLOCKS) and len(state.foes(card)) < most_blocks(state, card):
            return False
    if move_to_next_blocker(state, state.controller(card), state.after(card)):
        return False
    finish_blocks(state)
    return True


def _hand_to_another(state: State, choice: Choice) -> None:
    """The latest effect says who chooses how a player's creatures block."""
    for active in rules_on(state, BLOCKS_CHOSEN_BY_YOU, choice.player)[-1:]:
        if active.ctx.controller != choice.player and not state.has_lost(active.ctx.controller):
            choice.on_behalf_of = choice.player
            choice.player = active.ctx.controller


def _options(state: State, card: i64) -> list[int]:
    """No block, or an attacker: whichever leave the later creatures a legal way to finish."""
    if are_blockers_tied(state):
        return _tied_options(state, card, attackers(state))
    groups = _groups(state)
    options: list[int] = [NOBODY]
    for attacker in groups.firsts():
        if _can_block(state, card, attacker) and _has_room(state, attacker):
            options.append(attacker)
    if not groups.demanding:
        return options
    return [option for option in options if _can_finish(state, card, option, groups.demanding)]


def _groups(state: State) -> AttackerGroups:
    groups = state.scratch
    if not isinstance(groups, AttackerGroups):
        groups = state.scratch = AttackerGroups(state)
        groups.demanding = [each for each in groups.attackers if least_blockers(state, each) > 1]
    return groups


def _tied_options(state: State, card: i64, attacking: list[int]) -> list[int]:
    player = state.controller(card)
    reach: dict[int, list[int]] = {}
    for blocker in state.cards(player, BATTLEFIELD):
        if _is_ready(state, blocker):
            reach[blocker] = [each for each in attacking if _can_block(state, blocker, each)]
    if not reach[card]:
        return [NOBODY]
    sizes: dict[int, tuple[int, int]] = {}
    for attacker in attacking:
        if state.defender(attacker) == player:
            most = min([NO_LIMIT, *numbers(state, MAX_BLOCKERS, attacker)])
            sizes[attacker] = (least_blockers(state, attacker), most)
    options = BlockPlan(state, player, reach, sizes).options(card)
    blocks = distinct(state, None, [each for each in options if each != NOBODY])
    return [NOBODY, *blocks] if NOBODY in options or not blocks else blocks


def _can_finish(state: State, card: i64, blocked: i64, demanding: list[int]) -> bool:
    """Whether the creatures after `card` can fill every block that is begun and still short."""
    vacancies: list[int] = []
    for attacker in demanding:
        count = len(blockers_of(state, attacker)) + (1 if attacker == blocked else 0)
        if count:
            vacancies += [attacker] * (least_blockers(state, attacker) - count)
    later = []
    card = state.after(card)
    while card:
        if _is_ready(state, card):
            later.append(card)
        card = state.after(card)
    posts: dict[int, int] = {}
    for attacker in vacancies:
        if state.defender(attacker) == state.controller(state.cursor()):
            if not _recruit(state, attacker, later, posts, set()):
                return False
    return True


def _recruit(
    state: State, attacker: i64, later: list[int], posts: dict[int, int], asked: set[int]
) -> bool:
    """Find it one more blocker, moving others to other posts if need be (bipartite matching)."""
    for blocker in later:
        if blocker not in asked and _can_block(state, blocker, attacker):
            asked.add(blocker)
            if blocker not in posts or _recruit(state, posts[blocker], later, posts, asked):
                posts[blocker] = attacker
                return True
    return False


def _pay_for_blocks(state: State) -> None:
    """CR 509.1d-f."""
    for player in state.players():
        blockers = [card for card in state.cards(player, BATTLEFIELD) if state.is_blocking(card)]
        bill = bill_for(state, BLOCK_COST, blockers)
        if bill is not None and not Attempt(state).finish(
            pay_mana(state, player, bill, None, NOBODY)
        ):
            for card in blockers:  # blocking has changed what the sources of mana can do (CR 733)
                for ref in state.foes(card):
                    state.clear_flag(state.entity_of(ref), BLOCKED)
                state.remove_from_combat(card)


def finish_blocks(state: State) -> None:
    state.scratch = None
    if state.is_answered(BLOCK_COST):
        _pay_for_blocks(state)
    if state.has_step_flag(HAS_BANDS):
        block_whole_bands(state)
    refresh(state)
    if not state.is_heard(BLOCK) and not state.is_heard(UNBLOCKED):
        return
    events = []
    for card in state.permanents():
        player = state.controller(card)
        if state.is_blocking(card):
            events += [Event(BLOCK, state.ref(card), foe, player, 1) for foe in state.foes(card)]
        elif state.is_attacking(card) and not state.has_flag(card, BLOCKED):
            events.append(Event(UNBLOCKED, state.ref(card), state.foe(card), player, 1))
    emit_all(state, events)
