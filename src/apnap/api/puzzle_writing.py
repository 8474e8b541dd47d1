"""Writing a game's position as a `.pzl` file, or naming what that format cannot hold."""

from collections.abc import Iterator
from typing import Any

from apnap.api.sight import Sight
from apnap.api.standing import standing_of
from apnap.core.errors import Unsupported
from apnap.core.files import StrPath
from apnap.engine.mechanics.rare.keyword_actions import MONSTROUS, RENOWNED
from apnap.engine.rules.commanders import commanders_of
from apnap.engine.rules.counter_rules import is_effect_of_counter
from apnap.engine.rules.counters import LOYALTY
from apnap.engine.rules.phasing import phased_out
from apnap.engine.state import flags, terms
from apnap.engine.state.context import CHOSEN, EXILED_BY, NO_NOTES
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, LIBRARY, NOBODY, STACK, names_in, zone_named
from apnap.formats.pzl import ZONES, CardSpec, InlineToken, Position, Seat, write_position
from apnap.formats.pzl.values import COLOR_NAMES

_LETTERS = {name: letter for letter, name in COLOR_NAMES.items()}
_CHOSEN_COLOR, _CHOSEN_TYPE = CHOSEN + "color", CHOSEN + "type"
_USE_COUNTS = ("ability ", "loyalty ability")


def write_puzzle(state: State, path: StrPath) -> None:
    objects = [
        card
        for seat in range(state.player_count)
        for zone in range(STACK)
        for card in state.cards(seat, zone)
    ]
    obstacles = [*_obstacles_in_time(state), *_obstacles_in_the_game(state)]
    for card in objects:
        name = f"{state.traits(card).name} ({card})"
        obstacles += [f"{piece} of {name}" for piece in _obstacles_in(state, card)]
    if obstacles:
        pieces = list(dict.fromkeys(obstacles))
        raise Unsupported(f"a .pzl file cannot hold {'; '.join(pieces)}", {str(path): pieces})
    seats = tuple(_seat(state, seat, objects) for seat in range(state.player_count))
    step = terms.STEP_NAMES[state.step()]
    write_position(path, Position(seats, state.turn(), state.active_player(), step))


def _obstacles_in_time(state: State) -> Iterator[str]:
    stage, step = state.stage(), state.step()
    has_attackers = any(state.is_attacking(card) for card in state.permanents())
    if state.choice is None:
        yield "a game that is over"
    elif not state.turn():
        yield "a game that has not begun"
    elif state.is_mid_step:
        yield f"a choice in the middle of a spell or step ({state.choice.kind})"
    elif stage == flags.ATTACKERS and has_attackers:
        yield "an attack that is half declared"
    elif stage == flags.HAVE_PRIORITY:
        if state.priority() != state.active_player() or state.passes():
            yield "priority that has been passed"
        is_peaceful = step == terms.DECLARE_ATTACKERS and not has_attackers
        if is_peaceful or step in (terms.DECLARE_BLOCKERS, terms.CLEANUP):
            yield f"priority in the {terms.STEP_NAMES[step]} step"


def _obstacles_in_the_game(state: State) -> Iterator[str]:
    seats = range(state.player_count)
    found = {
        "the stack": state.count(0, STACK) or state.waiting_triggers(),
        "extra turns or phases": state.extra_turns() or state.extra_steps(),
        "skipped turns": any(state.turns_to_skip(seat) for seat in seats),
        "a turn out of order": state.turn() and state.turn_order() != state.active_player(),
        "mana that can be spent only on some things": state.restricted_mana(),
        "a player who has lost": not state.is_over() and state.players_left() < len(seats),
        "emblems and dungeons": any(
            not state.has_flag(card, flags.COMMANDER)
            for seat in seats
            for card in state.cards(seat, terms.COMMAND)
        ),
        "phased-out permanents": phased_out(state),
        "a game of Commander without commanders": state.settings.is_commander
        and not any(commanders_of(state, seat) for seat in seats),
        "events of this turn that a card looks back on": state.turn_log(),
    }
    yield from (piece for piece, is_there in found.items() if is_there)
    for seat in seats:
        standing = standing_of(state, seat)
        standing["commander_tax"] = any(each["times_cast"] for each in standing.pop("commanders"))
        yield from (f"a player's {key.replace('_', ' ')}" for key in standing if standing[key])
    for active in state.lasting():
        if not is_effect_of_counter(active):
            yield f"the lasting effect of {Sight(state, 0).name_ref(active.ctx.source)}"


def _obstacles_in(state: State, card: int) -> Iterator[str]:
    details = state.details(card)
    found = {
        "the block": state.has_flag(card, flags.BLOCKING | flags.BLOCKED),
        "the saddling": state.has_flag(card, flags.SADDLED),
        "the skipped untap": state.has_flag(card, flags.SKIPS_UNTAP),
        "the copied values": not details.base.is_same_as(details.card.traits),
        "the optional costs": details.play is not None and details.play.notes is not NO_NOTES,
        "the abilities": _is_made_up(state, card) and details.card.abilities,
        "the face-down exile": (
            state.zone(card) == terms.EXILE and state.seen_by(card) != state.every_seat()
        ),
        "the attack": state.is_attacking(card) and not _is_plain_attack(state, card),
    }
    yield from (piece for piece, is_there in found.items() if is_there)
    notes = details.notes
    for name in [*notes.refs, *notes.numbers, *notes.words]:
        if name.startswith(_USE_COUNTS):
            is_recent = name.endswith(" turn") and notes.number(name) == state.turn()
            if is_recent or any(each.per_object for each in state.traits(card).kit.activated):
                yield "the used ability"
        elif name == EXILED_BY:
            if any(state.find(ref) != NOBODY for ref in notes.refs_of(name)):
                yield "the link to the exiler"
        elif name not in (_CHOSEN_COLOR, _CHOSEN_TYPE, MONSTROUS, RENOWNED):
            yield f"the note {name!r}"


def _is_made_up(state: State, card: int) -> bool:
    """Whether it is a token that copies no card."""
    return state.is_token(card) and state.card(card).cost is None


def _is_plain_attack(state: State, card: int) -> bool:
    attacked = state.find(state.foe(card))
    if attacked == NOBODY:
        return False
    return not state.is_player(attacked) or attacked == state.next_player(state.active_player())


def _seat(state: State, seat: int, objects: list[int]) -> Seat:
    """A permanent is listed under who would control it but for Auras and the like."""
    mentioned = {state.find(ref) for card in objects for ref in (state.host(card), state.foe(card))}
    zones: dict[str, Any] = {}
    for name in ZONES:
        zone = zone_named(name)
        cards = state.cards(seat, zone)
        if zone == BATTLEFIELD:
            cards = [card for card in state.permanents() if state.base_controller(card) == seat]
        elif zone == LIBRARY:
            cards.reverse()
        zones[name] = tuple(_spec(state, seat, card, card in mentioned) for card in cards)
    pool = [letter * state.pool_count(seat, kind) for kind, letter in enumerate(terms.MANA_LETTERS)]
    lands_played = state.tally(seat, flags.LANDS_PLAYED)
    return Seat(
        state.life(seat), state.details(seat).counters, "".join(pool), lands_played, **zones
    )


def _spec(state: State, seat: int, card: int, is_mentioned: bool) -> CardSpec:
    host, foe = state.find(state.host(card)), state.find(state.foe(card))
    notes = state.notes(card)
    is_made_up = _is_made_up(state, card)
    has_loyalty = state.zone(card) == BATTLEFIELD and state.card(card).loyalty
    return CardSpec(
        _inline_token(state, card) if is_made_up else state.card(card).name,
        id=card if is_mentioned else None,
        owner=None if state.owner(card) == seat else state.owner(card),
        is_token=state.is_token(card) and not is_made_up,
        is_commander=state.has_flag(card, flags.COMMANDER),
        tapped=state.is_tapped(card),
        summon_sick=state.is_summoning_sick(card),
        counters=({LOYALTY: 0} if has_loyalty else {}) | state.details(card).counters,
        damage=state.damage(card),
        attached_to=host if host >= state.player_count else None,
        enchanting_player=host if 0 <= host < state.player_count else None,
        attacking=state.is_attacking(card),
        attacked=foe if foe >= state.player_count else None,
        chosen_colors=_LETTERS.get(notes.word(_CHOSEN_COLOR), ""),
        chosen_type=notes.word(_CHOSEN_TYPE) or None,
        monstrous=notes.number(MONSTROUS) > 0,
        renowned=notes.number(RENOWNED) > 0,
    )


def _inline_token(state: State, token: int) -> InlineToken:
    card = state.card(token)
    return InlineToken(
        card.name,
        (*[name.title() for name in card.types], *card.subtypes),
        card.power,
        card.toughness,
        "".join(_LETTERS[name] for name in names_in(card.traits.colors, terms.COLOR_NAMES)),
        tuple(keyword.title() for keyword in card.keywords),
    )
