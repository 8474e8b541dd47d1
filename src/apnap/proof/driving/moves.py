"""A move as a script describes it, and the options at priority that make it."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from apnap.engine.mechanics.cost_parts import PayByAddingCounters, PayCounters
from apnap.engine.mechanics.easing_costs import PayInstead
from apnap.engine.mechanics.rare.cost_parts import PayByUntapping
from apnap.engine.mechanics.rare.mana_due import MoreMana
from apnap.engine.rules.counters import LOYALTY
from apnap.engine.rules.faces import traits_of_face
from apnap.engine.rules.permits import option_of
from apnap.engine.rules.turning import ways_to_turn_over
from apnap.engine.state import choice as shapes
from apnap.engine.state import frames
from apnap.engine.state.abilities import Activated, Cost, Mana, ManaAbility
from apnap.engine.state.card import words_within
from apnap.engine.state.choice import card_of, face_in, faceless, index_in, verb_of
from apnap.engine.state.context import Context
from apnap.engine.state.mana_cost import types_in
from apnap.engine.state.state import State
from apnap.engine.state.terms import ALL_COLORS, BATTLEFIELD
from apnap.engine.state.words import NEEDS_DECISION, Amount, Number
from apnap.proof.driving.references import (
    Labels,
    Ref,
    everything,
    is_printed_on,
    is_same_name,
    stand_in,
)

VERBS = ("cast", "play_land", "activate", "turn_face_up", "unlock")
NORMAL = "normal"
FREE = "free"
ANY_WAY = "any"
# The ways to cast that a move must ask for by name. Any other is a decision.
NAMED_WAYS = (
    *("flashback", "morph", "disguise", "bestow", "overload", "prototype", "fuse", "plot"),
    *("mutate", "escape", "disturb", "blitz", "retrace", "awaken", "warp", "surge"),
    *("jump-start", "emerge", "spectacle", "harmonize", "mayhem"),
)
_SYNONYMS = {"megamorph": "morph"}
_SYMBOL = re.compile(r"\{([^}]*)\}")


@dataclass(frozen=True)
class Move:
    """Each field that is given narrows it down.

    `card` is the face that is cast or played, or on which the ability is printed. `source` is the
    object that is used, and `zone` where that is. `mana` is what a mana ability is to add.
    """

    verb: str
    card: str = ""
    source: Ref | None = None
    using: str | None = None
    cost: str | None = None
    keyword: str | None = None
    nth: int | None = None
    mana: int = 0
    targets: tuple[Ref, ...] = ()
    zone: int | None = None
    is_mana: bool | None = None
    text: str = field(default="", compare=False)


class Match(NamedTuple):
    """An option. `meant` is the object that the move names, of which it may use a twin."""

    action: int
    meant: int


def matches(state: State, labels: Labels, move: Move, offered: list[int]) -> list[Match]:
    """The offered actions that make the move, the oldest object's first."""
    fitting = [each for each in offered if _makes(state, move, each)]
    fitting.sort(key=lambda each: state.timestamp(card_of(each)))
    if move.source is None:
        return [Match(each, card_of(each)) for each in fitting]
    found = []
    for meant in move.source.among(state, labels, everything(state)):
        used = stand_in(state, meant, map(card_of, fitting))
        found += [Match(each, meant) for each in fitting if card_of(each) == used]
    return found


def way_of(state: State, action: int) -> str:
    """The name of the way in which an action casts a spell."""
    option = option_of(state, card_of(action), index_in(action))
    layout, face = state.traits(card_of(action)).layout(), face_in(action)
    if face == frames.BOTH:
        return "fuse"
    if layout == frames.PROTOTYPE and face == frames.SECOND:
        return "prototype"
    if option is None:
        return FREE if faceless(index_in(action)) == shapes.WITHOUT_PAYING else NORMAL
    return _SYNONYMS.get(option.name, option.name)


def face_name(state: State, action: int) -> str:
    """A card that is cast face down goes by the name that it has in its player's hand."""
    card, face = card_of(action), face_in(action)
    is_usual = face in (frames.USUAL, frames.DOWN)
    return (state.traits(card) if is_usual else traits_of_face(state, card, face)).name


def ability_of(state: State, action: int) -> Activated | ManaAbility:
    kit = state.traits(card_of(action)).kit
    is_mana = verb_of(action) == shapes.ACTIVATE_MANA
    return kit.mana[index_in(action)] if is_mana else kit.activated[index_in(action)]


def _makes(state: State, move: Move, action: int) -> bool:
    verb = verb_of(action)
    if verb == shapes.PASS or move.zone not in (None, state.zone(card_of(action))):
        return False
    if verb in (shapes.ACTIVATE_ABILITY, shapes.ACTIVATE_MANA):
        return move.verb == "activate" and _activates(state, move, action)
    if verb == shapes.TURN_OVER:
        return _turns_over(state, move, action)
    if move.card and not is_same_name(move.card, face_name(state, action)):
        return False
    if verb == shapes.PLAY:
        return move.verb == "play_land"
    way = way_of(state, action)
    if move.verb != "cast":
        return move.keyword == way == "foretell"
    return way not in NAMED_WAYS if move.using is None else move.using in (way, ANY_WAY)


def _turns_over(state: State, move: Move, action: int) -> bool:
    card = card_of(action)
    way = ways_to_turn_over(state, card)[index_in(action)]
    name = traits_of_face(state, card, way.door).name if way.door else state.card(card).name
    return (
        move.verb == ("unlock" if way.door else "turn_face_up")
        and (not move.card or is_same_name(move.card, name))
        and (move.cost is None or sorted(_symbols(move.cost)) == sorted(_symbols(way.cost.mana)))
    )


def _activates(state: State, move: Move, action: int) -> bool:
    source, ability = card_of(action), ability_of(state, action)
    if not is_described(state, move, source, ability):
        return False
    if move.mana and not _adds(state, source, ability, move.mana):
        return False
    if move.card and not is_printed_on(state, move.card, source, ability):
        return False
    if move.nth is None:
        return True
    kit = state.traits(source).kit
    abilities: list[Activated | ManaAbility] = [*kit.mana, *kit.activated]
    rivals = [each for each in abilities if is_described(state, move, source, each)]
    return rivals[move.nth - 1 : move.nth] == [ability]


def is_described(state: State, move: Move, source: int, ability: Activated | ManaAbility) -> bool:
    """By its keyword and its cost."""
    if move.is_mana not in (None, isinstance(ability, ManaAbility)):
        return False
    name = ability.name if isinstance(ability, Activated) else ""
    keyword = move.keyword
    if (
        keyword is not None
        and name != keyword
        and not (name == "cycling" and keyword.endswith(name))
    ):
        if name or keyword not in state.traits(source).kit.keyword_names:
            return False
    if move.cost is None or name == "foretell":  # The cost printed there is that of casting it.
        return True
    if isinstance(ability, Activated) and ability.loyalty:
        return move.cost == _loyalty_cost(ability.cost)
    # The mana of a waterbend cost is printed inside that instruction, and is no symbol of the cost.
    is_bent = not move.cost and any(
        isinstance(each, PayInstead) for each in words_within(ability.cost)
    )
    symbols = [] if is_bent else _symbols(ability.cost.mana)
    if keyword is None:
        symbols += ["T"] * ability.cost.tap
        symbols += ["X" for part in ability.cost.parts if isinstance(part, MoreMana)]
        symbols += ["Q" for part in ability.cost.parts if isinstance(part, PayByUntapping)]
    is_symbolic = not move.cost or "{" in move.cost
    return is_symbolic and sorted(symbols) == sorted(_symbols(move.cost))


def _symbols(cost: str) -> list[str]:
    return ["/".join(sorted(each.split("/"))) for each in _SYMBOL.findall(cost) if each != "0"]


def _loyalty_cost(cost: Cost) -> str:
    for part in cost.parts:
        if isinstance(part, (PayByAddingCounters, PayCounters)) and part.kind == LOYALTY:
            sign = "-" if isinstance(part, PayCounters) else "+"
            return _signed(sign, part.count)
    return "0"


def _signed(sign: str, count: Amount | None) -> str:
    if not isinstance(count, Number):
        return f"{sign}X"
    return f"{sign}{count.number}" if count.number else "0"


def mana_made(state: State, source: int, ability: ManaAbility) -> list[int]:
    ctx = Context(state.ref(source), state.controller(source), ability)
    return ability.adds.alternatives(state, ctx)


def _adds(state: State, source: int, ability: Activated | ManaAbility, mana: int) -> bool:
    if not isinstance(ability, ManaAbility):
        outputs = [word for word in words_within(ability) if isinstance(word, Mana)]
        return any(types_in(unit) == types_in(mana) for each in outputs for unit in each.units)
    made = mana_made(state, source, ability)
    if ability.fixed is not None:
        return mana in made
    if _names_mana(ability, mana):
        return True
    return not made or any(types_in(each) == types_in(mana) for each in made)


def _names_mana(ability: ManaAbility, mana: int) -> bool:
    """Whether its text names that mana, whatever it would add just now."""
    return any(
        isinstance(word, Mana) and word.units == [mana] for word in words_within(ability.adds)
    )


def adds_only_as_any_color(state: State, action: int, mana: int) -> bool:
    ability = ability_of(state, action)
    if not isinstance(ability, ManaAbility) or _names_mana(ability, mana):
        return False
    return ability.mana_types & ALL_COLORS == ALL_COLORS


def mana_to_float(state: State, offered: list[int]) -> list[int]:
    """The mana abilities on offer, if the game may not find by itself a payment that uses them."""
    actions = [each for each in offered if verb_of(each) == shapes.ACTIVATE_MANA]
    if state.roster().watches_mana():
        return actions
    abilities = {each: ability_of(state, each) for each in actions}
    return [
        action
        for action, ability in abilities.items()
        if isinstance(ability, ManaAbility)
        and (ability.burden == NEEDS_DECISION or state.zone(card_of(action)) != BATTLEFIELD)
    ]
