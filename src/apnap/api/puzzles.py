"""Setting a game up from a `.pzl` position. Each of its fields is applied, or refused by name."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import SupportsIndex

from apnap.api.cards import Cards, scripted_token
from apnap.api.origins import MOST_TURNS, Frozen, settings_for
from apnap.api.puzzle_faces import merge_parts, show_face
from apnap.api.puzzle_past import advance, give_past, give_standing, unread_notes
from apnap.api.puzzle_scripts import Prelude
from apnap.core.errors import InvalidInput, Unsupported, not_modelled
from apnap.core.files import StrPath
from apnap.core.spelling import did_you_mean, fold, quoted
from apnap.engine.mechanics.rare.keyword_actions import MONSTROUS, RENOWNED
from apnap.engine.rules.arranging import open_at, place
from apnap.engine.rules.attacking import attackable
from apnap.engine.rules.commanders import make_commander
from apnap.engine.rules.counters import LOYALTY, set_counters
from apnap.engine.rules.layers import refresh
from apnap.engine.state import flags, terms
from apnap.engine.state.card import Card
from apnap.engine.state.context import CHOSEN
from apnap.engine.state.keywords import DOUBLE_STRIKE, FIRST_STRIKE
from apnap.engine.state.settings import DEFAULT_TURN_LIMIT
from apnap.engine.state.state import State, new_state
from apnap.engine.state.subtypes import CREATURE_TYPES, is_known_subtype
from apnap.engine.state.terms import BATTLEFIELD, LIBRARY, STEP_NAMES, zone_named
from apnap.formats.forge.counters import UNMODELLED_COUNTERS
from apnap.formats.forge.translate.card import Translator
from apnap.formats.pzl import CardSpec, InlineToken, Position, TokenScript, read_position
from apnap.formats.pzl.values import COLOR_NAMES

# Nobody gets priority in two of these, and the format cannot say what blocks. So they are still to
# begin, whereas in any other step the active player has priority.
_STEPS_YET_TO_BEGIN = (terms.UNTAP, terms.DECLARE_BLOCKERS, terms.CLEANUP)


def open_puzzle(
    path: StrPath, cards: Cards, seed: int, stops: str, mana: str, turn_limit: SupportsIndex | None
) -> Frozen:
    return Frozen(arrange(read_position(path), cards, seed, stops, mana, turn_limit)[0])


def arrange(
    position: Position,
    cards: Cards,
    seed: int,
    stops: str,
    mana: str,
    turn_limit: SupportsIndex | None,
    later: Sequence[Card] = (),
) -> tuple[State, dict[int, int]]:
    """The state, and the entity of each `Id`. `later` are cards that a tool is going to add."""
    objects = _look_up(position, cards)
    groups = [
        [card for each in objects if each.seat == seat for card in (each.card, *each.parts)]
        for seat in range(len(position.seats))
    ]
    preludes = _preludes(position, objects, cards)
    groups[0] += [*later, *(prelude.as_card() for prelude, _, _ in preludes)]
    if turn_limit is None:
        turn_limit = min(position.turn - 1 + DEFAULT_TURN_LIMIT, MOST_TURNS)
    is_commander = any(each.spec.is_commander for each in objects)
    settings = settings_for(groups, stops, mana, turn_limit, [cards], is_commander)
    state = new_state(settings, len(objects), seed)
    _Arranger(state, position, objects).arrange(preludes)
    return state, {each.spec.id: each.entity for each in objects if each.spec.id is not None}


class _Object:
    def __init__(self, seat: int, zone: int, spec: CardSpec, card: Card) -> None:
        self.seat = seat
        self.zone = zone
        self.spec = spec
        self.card = card
        self.entity = terms.NOBODY
        self.parts: list[Card] = []  # the other cards of a melded or mutated permanent


def _name_chosen(name: str, cards: Cards) -> str:
    """A half, a back face or an Adventure is named apart from its card (CR 201.4)."""
    whole = cards.spelled(name)
    faces = () if cards.missing(whole) else cards.definition(whole).faces
    return next((f.name for f in faces if fold(f.name) == fold(name)), whole)


def _look_up(position: Position, cards: Cards) -> list[_Object]:
    """Raises Unsupported for all that is not modelled, at once."""
    objects = []
    reasons: dict[str, Sequence[str]] = {}
    for seat, zone, spec in position.cards():
        if pieces := _unmodelled(spec, zone):
            where = position.where(spec)
            reasons[where] = list(dict.fromkeys([*reasons.get(where, ()), *pieces]))
        try:
            named = (
                replace(spec, named_card=_name_chosen(spec.named_card, cards))
                if spec.named_card
                else spec
            )
            objects.append(_Object(seat, zone_named(zone), named, _definition(spec, cards)))
            others = (spec.melded_with,) if spec.melded_with else spec.merged
            objects[-1].parts = [cards.definition(name) for name in others]
        except Unsupported as error:
            reasons.update(error.reasons)
        except InvalidInput as error:
            raise InvalidInput(f"{position.where(spec)}: {error}") from None
    exiled = defaultdict[int | None, list[int | None]](list)
    for each in objects:
        if each.spec.exiled_with is not None:
            exiled[each.spec.exiled_with].append(each.spec.id)
    for each in objects:
        if pieces := unread_notes(each.card, each.spec, exiled[each.spec.id]):
            reasons[f"{position.where(each.spec)}: {each.card.name}"] = pieces
    for seat, player in enumerate(position.seats):
        if kinds := [kind for kind in UNMODELLED_COUNTERS if kind in player.counters]:
            reasons[f"p{seat}counters"] = [f"{kind} counter" for kind in kinds]
    if reasons:
        raise not_modelled(reasons)
    return objects


# A script, who controls it, and the object that it belongs to, if it is in the game.
_Preludes = list[tuple[Prelude, int, _Object | None]]


def _preludes(position: Position, objects: list[_Object], cards: Cards) -> _Preludes:
    try:
        return [
            (Prelude.of(each.spec.script, each.card.name, cards), each.seat, each)
            for each in objects
            if each.spec.script
        ] + [
            (Prelude.of(script, name, cards), seat, None)
            for seat, player in enumerate(position.seats)
            for name, script in player.precast
        ]
    except InvalidInput as error:
        raise InvalidInput(f"{position.source}: a set-up script: {error}") from None


def _unmodelled(spec: CardSpec, zone: str) -> list[str]:
    found = {
        "other cards than commanders in the command zone": zone == "command"
        and not spec.is_commander,
        "card attribute 'ChosenColor' with several colours": len(spec.chosen_colors) > 1,
        **{f"{kind} counter": kind in spec.counters for kind in UNMODELLED_COUNTERS},
    }
    return [piece for piece, is_there in found.items() if is_there]


def _definition(spec: CardSpec, cards: Cards) -> Card:
    if isinstance(spec.card, TokenScript):
        return scripted_token(cards, spec.card.stem)
    if isinstance(spec.card, InlineToken):
        return Translator().card(_script_of(spec.card))
    return cards.definition(spec.card)


def _script_of(token: InlineToken) -> str:
    colors = ",".join(COLOR_NAMES[letter] for letter in token.colors) or "colorless"
    lines = [
        f"Name:{token.name}",
        f"Colors:{colors}",
        f"Types:{' '.join(token.types)}",
        f"PT:{token.power}/{token.toughness}",
    ]
    return "\n".join(lines + [f"K:{keyword}" for keyword in token.keywords])


class _Arranger:
    def __init__(self, state: State, position: Position, objects: list[_Object]) -> None:
        self.state = state
        self.position = position
        self.objects = objects
        self.by_id = {each.spec.id: each for each in objects if each.spec.id is not None}
        self.step = STEP_NAMES.index(position.step)

    def arrange(self, preludes: _Preludes) -> None:
        state, position = self.state, self.position
        # 1. The objects, and all that continuous effects could depend on.
        self._place_objects()
        for each in self.objects:
            self._mark(each)
        for seat, player in enumerate(position.seats):
            state.set_life(seat, player.life)
            for kind, count in player.counters.items():
                state.set_counters(seat, kind, count)
            for letter in player.mana_pool:
                state.change_pool(seat, terms.MANA_LETTERS.index(letter), 1)
        open_at(state, position.turn, position.active_player, self.step)

        # 2. What starting the turn, or an Aura's taking control, would have changed.
        for seat, player in enumerate(position.seats):
            state.add_to_tally(seat, flags.LANDS_PLAYED, player.lands_played)
            give_standing(state, seat, player)
        entities = {number: each.entity for number, each in self.by_id.items()}
        for each in self.objects:
            try:
                give_past(state, each.entity, each.spec, entities)
            except ValueError as error:
                raise self._error(each, str(error)) from None
            is_sick = each.spec.summon_sick and not position.remove_summoning_sickness
            (state.set_flag if is_sick else state.clear_flag)(each.entity, flags.SUMMONING_SICK)
            if each.spec.attacking:
                self._attack(each)
        state.add_chore(flags.RELAYER | flags.CHECK_STRAYS)
        refresh(state)

        # 3. The scripts.
        for prelude, seat, holder in preludes:
            prelude.resolve(state, seat, holder.entity if holder else terms.NOBODY, entities)
        for seat in range(state.player_count if position.remove_summoning_sickness else 0):
            state.clear_permanents_flags(seat, flags.SUMMONING_SICK)
        state.clear_waiting_triggers()

        has_attackers = state.has_step_flag(flags.HAS_ATTACKERS)
        is_undeclared = self.step == terms.DECLARE_ATTACKERS and not has_attackers
        if is_undeclared or self.step in _STEPS_YET_TO_BEGIN:
            state.set_stage(flags.BEGIN_STEP)
        if position.advance_to is not None:
            advance(state, STEP_NAMES.index(position.advance_to), position.source)

    def _place_objects(self) -> None:
        """Hidden cards get their ids at random, so that no id tells of a library's order."""
        hidden = [each for each in self.objects if terms.HIDDEN_ZONES >> each.zone & 1]
        for each in self.objects:
            if not terms.HIDDEN_ZONES >> each.zone & 1:
                self._place(each)
        order = list(range(len(hidden)))
        self.state.shuffle_list(order)
        for index in order:
            self._place(hidden[index])
        for each in hidden:
            under = self.state.count(each.seat, LIBRARY) if each.zone == LIBRARY else 0
            self.state.reposition(each.entity, under)

    def _place(self, each: _Object) -> None:
        spec = each.spec
        owner = each.seat if spec.owner is None else spec.owner
        if owner != each.seat and each.zone not in (BATTLEFIELD, terms.EXILE):
            raise self._error(each, "is in another player's zone than its owner's (CR 400.3)")
        status = flags.TAPPED if spec.tapped else 0
        if spec.is_token or not isinstance(spec.card, str):
            status |= flags.TOKEN
        each.entity = place(self.state, each.card, owner, each.zone, each.seat, status)
        if spec.is_commander:
            make_commander(self.state, each.entity)
        try:
            show_face(self.state, each.entity, spec)
            parts = [self.state.create(card, owner, terms.EXILE, 0) for card in each.parts]
            merge_parts(self.state, each.entity, spec, parts)
        except ValueError as error:
            raise self._error(each, str(error)) from None

    def _mark(self, each: _Object) -> None:
        state, spec, card = self.state, each.spec, each.entity
        printed = {LOYALTY: state.traits(card).loyalty} if each.zone == BATTLEFIELD else {}
        for kind, count in {**printed, **spec.counters}.items():
            if count:
                set_counters(state, card, kind, count)
        if spec.damage:
            state.mark_damage(card, spec.damage)
        if spec.attached_to is not None and spec.enchanting_player is not None:
            raise self._error(each, "has both AttachedTo and EnchantingPlayer")
        if spec.attached_to is not None:
            state.set_host(card, state.ref(self.by_id[spec.attached_to].entity))
        if spec.enchanting_player is not None:
            state.set_host(card, state.ref(spec.enchanting_player))
        for name, has_it in ((MONSTROUS, spec.monstrous), (RENOWNED, spec.renowned)):
            if has_it:
                state.set_notes(card, state.notes(card).with_number(name, 1))
        if spec.chosen_colors:
            self._note(card, "color", COLOR_NAMES[spec.chosen_colors])
        if spec.chosen_type is not None:
            self._note(card, "type", self._type_named(each, spec.chosen_type))

    def _note(self, card: int, quality: str, word: str) -> None:
        self.state.set_notes(card, self.state.notes(card).with_word(CHOSEN + quality, word))

    def _type_named(self, each: _Object, name: str) -> str:
        if name.lower() in terms.TYPE_NAMES:
            return name.lower()
        for spelling in (name, name.title()):
            if is_known_subtype(spelling):
                return spelling
        hint = did_you_mean(name, CREATURE_TYPES)
        raise self._error(each, f"has the ChosenType {quoted(name)}, which is no type{hint}")

    def _attack(self, each: _Object) -> None:
        state, card = self.state, each.entity
        player = state.active_player()
        if not terms.DECLARE_ATTACKERS <= self.step <= terms.END_COMBAT:
            raise self._error(each, f"cannot be attacking in the step {self.position.step}")
        if state.controller(card) != player or not state.has_type(card, terms.CREATURE):
            raise self._error(each, "is attacking, but is no creature of the active player's")
        target = each.spec.attacked
        attacked = state.next_player(player) if target is None else self.by_id[target].entity
        if attacked not in attackable(state, player):
            raise self._error(each, f"attacks Id:{target}, which is no opponent's planeswalker")
        state.set_attacking(card, attacked, True)
        state.set_step_flag(flags.HAS_ATTACKERS, True)
        state.add_to_tally(player, flags.ATTACKERS_DECLARED, 1)
        is_quick = state.has_keyword(card, FIRST_STRIKE | DOUBLE_STRIKE)
        if is_quick and self.step >= terms.FIRST_STRIKE_DAMAGE:
            state.set_flag(card, flags.STRUCK_FIRST)

    def _error(self, each: _Object, cause: str) -> InvalidInput:
        return InvalidInput(f"{self.position.where(each.spec)}: {quoted(each.card.name)} {cause}")
