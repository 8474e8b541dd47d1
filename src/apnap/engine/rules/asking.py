"""How the rules put a question to a player and go on with the answer.

No Python frame outlives a choice. An unanswered question unwinds with `Paused`; the step is later
undone and run again with one more answer. So no local may hold hidden information across a
question, since a redraw may happen at any of them.
"""

from typing import Final

from mypy_extensions import i64

from apnap.engine.rules.hidden import redraw
from apnap.engine.rules.questions import rules_on
from apnap.engine.rules.twins import distinct, distinct_by_name
from apnap.engine.state.choice import ENTITIES, LEAVE_PENDING, LISTED, MANA, NUMBERS, YES_NO, Choice
from apnap.engine.state.context import PICKED_SO_FAR, Context
from apnap.engine.state.flags import CONCEDED, CONCESSION, HELD, LOST
from apnap.engine.state.state import State
from apnap.engine.state.statics import CONTROLS_PLAYER
from apnap.engine.state.terms import LIBRARY, NOBODY, SIDEBOARD
from apnap.engine.state.words import ANYTHING, Filter

UNANSWERED: Final = -2
_MOST_NUMBERS: Final = 100  # offered at once
_DIGIT_BASE: Final = 10


class Paused(Exception):
    """The step needs an answer that it does not have. `state.choice` is the question."""


def recorded_answer(state: State) -> i64:
    """The step's next answer, if it has been given."""
    used = state.answers_used
    if used == len(state.answers):
        return UNANSWERED
    state.answers_used = used + 1
    if state.has_step_flag(HELD):
        state.set_step_flag(HELD, False)
    return state.answers[used]


def sampled(state: State, player: i64, values: list[int]) -> i64:
    """In a random playout, what `offer` would give for these values. Otherwise UNANSWERED."""
    sampler = state.sampler
    if sampler is None or state.has_step_flag(HELD | CONCESSION) or state.has_lost(player):
        return UNANSWERED
    if state.is_answered(CONTROLS_PLAYER) or state.is_over():
        return UNANSWERED
    return values[sampler.pick(len(values)) if len(values) > 1 else i64(0)]


def offer(state: State, choice: Choice, is_worth_asking: bool) -> i64:
    """Get a new answer without unwinding, or leave the choice pending and return UNANSWERED."""
    is_gone = state.has_player_flag(choice.player, LOST | CONCEDED)
    is_moot = is_gone or state.is_over()  # CR 104.1, 800.4a
    if (is_worth_asking or state.has_step_flag(HELD)) and not is_moot:
        if state.is_answered(CONTROLS_PLAYER):
            _hand_over(state, choice)
        policy = None if state.policies is None else state.policies[choice.player]
        index = i64(LEAVE_PENDING) if policy is None else policy.choose(state, choice)
        if index == LEAVE_PENDING:
            state.choice = choice
            return UNANSWERED
        value = choice.values[index]
        state.set_step_flag(HELD, False)
    else:
        value = choice.values[-1 if is_gone and choice.shape == YES_NO else 0]  # CR 800.4f
    if state.can_pause:
        state.answers.append(value)
        state.answers_used += 1
    return value


def controller_of_player(state: State, player: i64) -> i64:
    """Who makes the player's decisions: the latest effect says (CR 723.1a, 800.4b)."""
    controller = player
    for active in rules_on(state, CONTROLS_PLAYER, player):
        if not state.has_player_flag(active.ctx.controller, LOST | CONCEDED):
            controller = active.ctx.controller
    return controller


def _hand_over(state: State, choice: Choice) -> None:
    controller = controller_of_player(state, choice.player)
    if controller != choice.player:
        choice.on_behalf_of = choice.player
        choice.player = controller


def share_sight(state: State) -> None:
    """Whoever controls a player sees what they see, but for their sideboard (CR 723.4)."""
    for player in state.players():
        controller = controller_of_player(state, player)
        for card in range(state.entity_count() if controller != player else i64(0)):
            if state.is_seen_by(card, player) and state.zone(card) != SIDEBOARD:
                state.show(card, controller)


def _stand_in(state: State, choice: Choice) -> i64:
    """Who chooses for a player who has left the game, if anyone does (CR 800.4f-h)."""
    ctx = choice.ctx
    if ctx is None:
        return state.next_player(choice.player)
    if choice.kind == "pay" or state.has_lost(ctx.controller):
        return choice.player
    return ask_entity(state, ctx, ctx.controller, "player", state.opponents(ctx.controller))


def catch_up(state: State) -> None:
    """Make the redraws that are due. Whoever calls this must go on to ask a question."""
    while state.redraws_used < len(state.redraws):
        due = state.redraws[state.redraws_used]
        if due.position != state.answers_used:
            return
        state.redraws_used += 1
        redraw(state, due.seat, due.seed, due.guess)
        state.set_step_flag(HELD, True)


def ask(state: State, choice: Choice) -> i64:
    """One of the choice's values."""
    if state.has_lost(choice.player) and len(choice.values) > 1 and not state.is_over():
        choice.player = _stand_in(state, choice)
    catch_up(state)
    if state.is_answered(CONTROLS_PLAYER):
        share_sight(state)
    value = recorded_answer(state)
    if value == UNANSWERED:
        value = offer(state, choice, len(choice.values) > 1)
        if value == UNANSWERED:
            raise Paused
    return value


def question(ctx: Context | None, player: i64, kind: str, shape: i64, values: list[int]) -> Choice:
    choice = Choice(player, kind, shape, values)
    choice.ctx = ctx
    return choice


def ask_yes_no(
    state: State, ctx: Context | None, player: i64, kind: str, subject: i64 = NOBODY
) -> bool:
    choice = question(ctx, player, kind, YES_NO, [1, 0])
    choice.subject = subject
    return ask(state, choice) == 1


def ask_number(
    state: State,
    ctx: Context | None,
    player: i64,
    kind: str,
    least: i64,
    most: i64,
    subject: i64 = NOBODY,
) -> i64:
    """A wide range is narrowed first, a tenth at a time, by the number that it starts at."""
    while True:
        stride = 1
        while (most - least) // stride >= (_MOST_NUMBERS if stride == 1 else _DIGIT_BASE):
            stride *= _DIGIT_BASE
        values = list(range(least, most + 1, stride))
        choice = question(ctx, player, kind if stride == 1 else "at_least", NUMBERS, values)
        choice.subject = subject
        least = ask(state, choice)
        if stride == 1:
            return least
        most = min(most, least + stride - 1)


def ask_mana(state: State, ctx: Context | None, player: i64, kind: str, amounts: list[int]) -> i64:
    return ask(state, question(ctx, player, kind, MANA, amounts))


def ask_listed(
    state: State,
    ctx: Context | None,
    player: i64,
    kind: str,
    items: list[object],
    indexes: list[int] | None = None,
) -> i64:
    """The index of one of `items`, out of `indexes` if not all are allowed."""
    choice = question(ctx, player, kind, LISTED, indexes or list(range(len(items))))
    choice.items = items
    return ask(state, choice)


def ask_word(
    state: State, ctx: Context | None, player: i64, kind: str, words: tuple[str, ...]
) -> str:
    return words[ask_listed(state, ctx, player, kind, list(words))]


def ask_entity(
    state: State,
    ctx: Context | None,
    player: i64,
    kind: str,
    entities: list[int],
    is_optional: bool = False,
) -> i64:
    """One of some objects or players that are no secret. NOBODY if declined or there are none."""
    values = distinct(state, ctx, entities)
    if is_optional or not values:
        values.append(NOBODY)
    return ask(state, question(ctx, player, kind, ENTITIES, values))


def pick(
    state: State,
    ctx: Context | None,
    player: i64,
    kind: str,
    pool: list[int],
    least: i64,
    most: i64,
    wanted: Filter = ANYTHING,
    openly: bool = False,
) -> list[int]:
    """From `least` to `most` of the `wanted` cards in `pool`, or all of them if there are too few.

    This is the way to choose among hidden cards, since it tests them afresh after a redraw. Cards
    that are going to be made public are picked `openly`, so that a redraw leaves them be.
    """
    chosen: list[int] = []
    left = pool.copy()
    while len(chosen) < most and left:
        catch_up(state)
        card = recorded_answer(state)
        if card != UNANSWERED and state.is_answered(CONTROLS_PLAYER):
            share_sight(state)  # as `ask` did when it was answered
        if card == UNANSWERED:
            view = ctx
            if ctx is not None and chosen and wanted is not ANYTHING:
                view = ctx.copy()
                refs = tuple([state.ref(each) for each in chosen])
                view.notes = ctx.notes.with_refs(PICKED_SO_FAR, refs)
            values = _candidates(state, view, left, wanted, least - len(chosen))
            card = ask(state, question(ctx, player, kind, ENTITIES, values))
        if card == NOBODY:
            break
        chosen.append(card)
        left.remove(card)
        if openly:
            state.set_seen_by(card, state.every_seat())
    return chosen


def _candidates(
    state: State, ctx: Context | None, pool: list[int], wanted: Filter, still_needed: i64
) -> list[int]:
    if ctx is not None and wanted is not ANYTHING:
        pool = [card for card in pool if wanted.matches(state, ctx, card)]
    if not pool:
        return [NOBODY]
    if state.zone(pool[0]) == LIBRARY:  # the order of the options must not show the library's
        values = distinct_by_name(state, ctx, pool)
    else:
        values = pool if len(pool) <= still_needed else distinct(state, ctx, pool)
    if len(pool) <= still_needed:
        return [values[0]]
    if still_needed <= 0:
        values.append(NOBODY)
    return values


def put_in_order(
    state: State, ctx: Context | None, player: i64, kind: str, cards: list[int]
) -> list[int]:
    ordered: list[int] = []
    left = cards.copy()
    while len(left) > 1:
        card = pick(state, ctx, player, kind, left, 1, 1)[0]
        ordered.append(card)
        left.remove(card)
    return ordered + left
