"""What a script expects of a game, and reading the actual value from it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from apnap.core.errors import Unsupported
from apnap.engine.mechanics.keyword_abilities import Landwalk
from apnap.engine.mechanics.measures import mana_value
from apnap.engine.mechanics.rare.crowns import MONARCH
from apnap.engine.mechanics.rare.designations import has_designation
from apnap.engine.mechanics.rare.dungeons import ROOM
from apnap.engine.rules.layers import base_size
from apnap.engine.state import flags
from apnap.engine.state.abilities import Keyword, Morph
from apnap.engine.state.card import words_within
from apnap.engine.state.keywords import KEYWORD_NAMES
from apnap.engine.state.mana_cost import count_in
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    BATTLEFIELD,
    COMMAND,
    MANA_LETTERS,
    NOBODY,
    PAST,
    STACK,
    STEP_NAMES,
    TYPE_NAMES,
    ZONE_NAMES,
    names_in,
)
from apnap.proof.driving.moves import Move, matches
from apnap.proof.driving.references import Labels, Ref, names_of, objects_in

# Where an object is looked for if no zone is named: in the first of these that has one.
ANYWHERE = ((BATTLEFIELD,), (STACK,), tuple(range(PAST)))


@dataclass(frozen=True)
class Expectation:
    """That the fact `what` has the value `wanted`.

    `detail` completes the fact: the kind of counter, the keyword, the colour's letter. A fact
    about objects holds if some object in `zones` that fits has the value, or with `of_all` if
    there are such objects and all have it. `other` is the attachment that `attached` asks about,
    or the host that `host` does.
    """

    what: str
    wanted: object
    player: int | None = None
    card: Ref | None = None
    zones: tuple[int, ...] = (BATTLEFIELD,)
    detail: str = ""
    tapped: bool | None = None
    token: bool | None = None
    of_all: bool = False
    other: Ref | None = None
    move: Move | None = None
    text: str = field(default="", compare=False)


def _pool(state: State, player: int, letter: str) -> int:
    if not letter:
        return state.pool_total(player)
    kind = MANA_LETTERS.index(letter)
    restricted = [each.mana for each in state.restricted_mana() if each.player == player]
    return state.pool_count(player, kind) + sum(count_in(mana, kind) for mana in restricted)


def _has_keyword(state: State, card: int, keyword: str) -> bool:
    traits = state.traits(card)
    if keyword in names_in(traits.keywords, KEYWORD_NAMES) or keyword in traits.kit.keyword_names:
        return True
    walks = [repr(each.land).lower() for each in traits.kit.abilities if isinstance(each, Landwalk)]
    return keyword.endswith("walk") and any(keyword.removesuffix("walk") in each for each in walks)


def is_keyword_in_game(state: State, keyword: str) -> bool:
    """Whether anything in the game could have it."""
    if keyword in KEYWORD_NAMES or keyword.endswith("walk"):
        return True
    cards = {state.card(row) for row in range(state.entity_count())}
    words = [word for card in cards for word in words_within(card)]
    names = [word.keyword() for word in words if isinstance(word, Keyword)]
    return keyword in names + [word.name for word in words if isinstance(word, Morph)]


def _is_on(labels: Labels, host: Ref, state: State, card: int, _: str) -> bool:
    entity = state.find(state.host(card))
    return host.fits(state, labels, entity) if host.name else entity != NOBODY


def _seat(player: int) -> str | None:
    return f"p{player}" if player >= 0 else None


def _monarch(state: State) -> str | None:
    return next(
        (_seat(each) for each in state.players() if has_designation(state, each, MONARCH)), None
    )


GAME_FACTS: dict[str, Callable[[State], object]] = {
    "active_player": lambda state: _seat(state.active_player()),
    "monarch": _monarch,
    "turn": lambda state: state.turn(),
    "step": lambda state: STEP_NAMES[state.step()],
    "winner": lambda state: _seat(state.winner()),
    "over": lambda state: state.is_over(),
    "ending": lambda state: flags.ENDING_NAMES[state.ending()],
}
PLAYER_FACTS: dict[str, Callable[[State, int, str], object]] = {
    "life": lambda state, player, _: state.life(player),
    "player_counters": lambda state, player, kind: state.counters(player, kind),
    "mana": _pool,
    "emblems": lambda state, player, _: sum(
        # An emblem has no type (CR 114.3). Nor has a dungeon here, but that is in a room.
        not state.card(card).types and not state.notes(card).word(ROOM)
        for card in state.cards(player, COMMAND)
    ),
    "won": lambda state, player, _: state.winner() == player,
    "lost": lambda state, player, _: (
        state.has_lost(player) or state.winner() not in (player, NOBODY)
    ),
}
OBJECT_FACTS: dict[str, Callable[[State, int, str], object]] = {
    "pt": lambda state, card, _: [state.power(card), state.toughness(card)],
    "base_pt": lambda state, card, _: list(base_size(state, card)),
    "power": lambda state, card, _: state.power(card),
    "toughness": lambda state, card, _: state.toughness(card),
    "damage": lambda state, card, _: state.damage(card),
    "counters": lambda state, card, kind: state.counters(card, kind),
    "tapped": lambda state, card, _: state.is_tapped(card),
    "attacking": lambda state, card, _: state.is_attacking(card),
    "blocking": lambda state, card, _: state.is_blocking(card),
    "blocked": lambda state, card, _: state.has_flag(card, flags.BLOCKED),
    "token": lambda state, card, _: state.is_token(card),
    "keyword": _has_keyword,
    "type": lambda state, card, name: state.has_type(card, 1 << TYPE_NAMES.index(name)),
    "subtype": lambda state, card, name: state.traits(card).has_subtype(name),
    "color": lambda state, card, c: bool(state.traits(card).colors >> MANA_LETTERS.index(c) & 1),
    "colorless": lambda state, card, _: not state.traits(card).colors,
    "name": lambda state, card, _: names_of(state, card)[0],
    "mana_value": lambda state, card, _: mana_value(state, card),
    "zone": lambda state, card, _: ZONE_NAMES[state.zone(card)],
    "controller": lambda state, card, _: _seat(state.controller(card)),
    "owner": lambda state, card, _: _seat(state.owner(card)),
    "seen_by": lambda state, card, seat: state.is_seen_by(card, int(seat)),
}


def judge(state: State, labels: Labels, expectation: Expectation) -> tuple[bool, object]:
    """Whether it holds, and the actual value. For objects that is a list, with one for each."""
    what, wanted, player = expectation.what, expectation.wanted, expectation.player
    actual: object
    if what in OBJECT_FACTS or what == "host":
        read = OBJECT_FACTS.get(what) or partial(_is_on, labels, expectation.other or Ref(""))
        cards = _objects(state, labels, expectation)
        values = [read(state, card, expectation.detail) for card in cards]
        holds = wanted in values and (not expectation.of_all or values.count(wanted) == len(values))
        return holds, values[0] if len(values) == 1 else values or "no such object"
    if what in GAME_FACTS:
        actual = GAME_FACTS[what](state)
    elif what in PLAYER_FACTS and player is not None:
        actual = PLAYER_FACTS[what](state, player, expectation.detail)
    elif what == "count":
        actual = len(_objects(state, labels, expectation))
    elif what == "attached" and expectation.other is not None:
        hosts = {state.ref(card) for card in _objects(state, labels, expectation)}
        attachments = expectation.other.among(state, labels, objects_in(state, BATTLEFIELD))
        actual = any(state.host(card) in hosts for card in attachments)
    elif what == "playable" and expectation.move is not None:
        choice = state.choice
        offered = choice.values if choice is not None and choice.kind == "priority" else []
        actual = bool(matches(state, labels, expectation.move, offered))
    else:
        piece = f"the expectation {what!r}"
        raise Unsupported(f"not modelled: {piece}", {"expectations": [piece]})
    return actual == wanted, actual


def _objects(state: State, labels: Labels, expectation: Expectation) -> list[int]:
    if not expectation.zones:
        found = (_objects(state, labels, replace(expectation, zones=each)) for each in ANYWHERE)
        return next(filter(None, found), [])
    cards = [card for zone in expectation.zones for card in objects_in(state, zone)]
    if expectation.card is not None:
        players = range(state.player_count if expectation.what == "attached" else 0)
        cards = expectation.card.among(state, labels, [*players, *cards])
    return [
        card
        for card in cards
        if expectation.player in (None, _holder(state, card))
        and expectation.tapped in (None, state.is_tapped(card))
        and expectation.token in (None, state.is_token(card))
    ]


def _holder(state: State, card: int) -> int:
    return state.controller(card) if state.zone(card) == BATTLEFIELD else state.owner(card)
