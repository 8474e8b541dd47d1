"""The permissions by which a card may be played, and using one up (CR 601.3, 118.9, 305.1)."""

from typing import Final, cast, final

from mypy_extensions import i64

from apnap.engine.rules import lasting
from apnap.engine.rules.asking import ask_listed
from apnap.engine.rules.faces import may_play_from_exile, traits_of_face
from apnap.engine.rules.uses import count_use, uses_this_turn
from apnap.engine.state.abilities import CastOption
from apnap.engine.state.choice import FIRST_CAST_OPTION, WITHOUT_PAYING, face_of, faceless
from apnap.engine.state.flags import COMMANDER
from apnap.engine.state.frames import SECOND
from apnap.engine.state.permissions import MayPlay
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.statics import MAY_PLAY, RuleChange
from apnap.engine.state.terms import COMMAND, EVERY_ZONE, HAND, NOBODY

# The ways to cast that effects lend follow a card's own, in the order of `lent_options`.
FIRST_LENT_OPTION: Final = 64
_MOST_LENT: Final = 192
PLAYED: Final = "played"


@final
class Permit:
    """The permissions that one play rests on, leaving out those that have no terms."""

    def __init__(self, actives: tuple[Active, ...], needs_flash: bool = False) -> None:
        self.actives = actives
        self.terms = [cast(MayPlay, active.ability) for active in actives]
        self.option: CastOption | None = None  # a way to cast that no ability in force lends
        self.needs_flash = needs_flash  # the timing is right only if its own cost buys flash

    def gives_flash(self) -> bool:
        for each in self.terms:
            if each.as_instant:
                return True
        return False


UNCONDITIONAL: Final = Permit(())


def lent_options(state: State) -> list[CastOption]:
    options: list[CastOption] = []
    for active in state.roster().rule_changes:
        rule = active.ability
        if isinstance(rule, MayPlay) and rule.way is not None and rule.way not in options:
            options.append(rule.way)
    return options[:_MOST_LENT]


def zones_with_permissions(state: State, player: i64, is_close_look: bool) -> i64:
    """A bit set of the zones in which an effect may let the player play something."""
    zones: i64 = 0
    for active in state.roster().rule_changes:
        if active.ability.question == MAY_PLAY:
            rule = cast(RuleChange, active.ability)
            if not is_close_look or rule.may_concern(state, active.ctx, player):
                zones |= rule.zones_reached()
    return zones & EVERY_ZONE


def types_with_permissions(state: State) -> i64:
    """Those of which a card must have one for any permission to be about it, or -1."""
    types: i64 = 0
    for active in state.roster().rule_changes:
        if active.ability.question == MAY_PLAY:
            rule = active.ability
            types |= rule.sieve.types or -1 if isinstance(rule, MayPlay) else -1
    return types


def is_flash_permitted(state: State) -> bool:
    """Whether any permission has an instant's timing among its terms."""
    for active in state.roster().rule_changes:
        rule = active.ability
        if isinstance(rule, MayPlay):
            if rule.as_instant or (rule.way is not None and rule.way.as_instant):
                return True
    return False


def has_permission(state: State, player: i64, card: i64) -> bool:
    """Whether any permission is about the face that is up, on whatever terms."""
    for active in state.roster().rule_changes:
        if active.ability.question == MAY_PLAY:
            if cast(RuleChange, active.ability).applies(state, active.ctx, card, player):
                return True
    return False


def option_of(state: State, card: i64, way: i64) -> CastOption | None:
    index = faceless(way)
    if index < FIRST_CAST_OPTION:
        return None
    if index >= FIRST_LENT_OPTION:
        return lent_options(state)[index - FIRST_LENT_OPTION]
    traits = traits_of_face(state, card, face_of(way)) if face_of(way) else state.traits(card)
    return traits.kit.cast_options[index - FIRST_CAST_OPTION]


def permits(state: State, player: i64, card: i64, way: i64) -> list[Permit]:
    """The different permits to play the face that is up in this way. Timing is not looked at."""
    option = option_of(state, card, way)
    if way == WITHOUT_PAYING or way >= FIRST_LENT_OPTION:
        return _for_a_lent_cost(state, player, card, option)
    if option is not None:
        if option.zone_bits >> state.zone(card) & 1 and state.owner(card) == player:
            return [UNCONDITIONAL]
        if not option.zone_bits >> HAND & 1:
            return []
    return _to_its_zone(state, player, card, option)


def _to_its_zone(state: State, player: i64, card: i64, option: CastOption | None) -> list[Permit]:
    is_anywhere = option is None or not option.only_there
    if state.zone(card) == HAND and state.owner(card) == player:
        return [UNCONDITIONAL]
    found: list[Permit] = []
    if is_anywhere and _is_waiting(state, player, card):
        found.append(UNCONDITIONAL)
    for active in _allowing(state, player, card):
        rule = active.ability
        if isinstance(rule, MayPlay) and (rule.sets_cost or rule.only_way):
            if option is not None and option.name == rule.only_way and not rule.sets_cost:
                _add(found, active, UNCONDITIONAL)
        elif is_anywhere:
            _add(found, active, UNCONDITIONAL)
    return found


def _is_waiting(state: State, player: i64, card: i64) -> bool:
    """Whether the rules themselves let it be cast from where it is (CR 715.3d, 722.3c, 903.8)."""
    if state.zone(card) == COMMAND:
        return state.has_flag(card, COMMANDER) and state.owner(card) == player
    return state.traits(card).face != SECOND and may_play_from_exile(state, card, player)


def _for_a_lent_cost(
    state: State, player: i64, card: i64, option: CastOption | None
) -> list[Permit]:
    found: list[Permit] = []
    for active in _allowing(state, player, card):
        rule = active.ability
        if isinstance(rule, MayPlay) and rule.sets_cost and rule.way is option:
            bases = _to_its_zone(state, player, card, option) if rule.cost_only else [UNCONDITIONAL]
            for base in bases:
                _add(found, active, base)
    return found


def land_permits(state: State, player: i64, card: i64) -> list[Permit]:
    """A permission that sets what spells cost lets lands be played all the same."""
    found = _to_its_zone(state, player, card, None)
    if state.zone(card) == HAND:
        return found
    for active in _allowing(state, player, card):
        rule = active.ability
        if not isinstance(rule, MayPlay) or (rule.sets_cost and not rule.cost_only):
            _add(found, active, UNCONDITIONAL)
    return found


def _allowing(state: State, player: i64, card: i64) -> list[Active]:
    found: list[Active] = []
    if state.is_answered(MAY_PLAY):
        for active in state.roster().rule_changes:
            if active.ability.question != MAY_PLAY:
                continue
            rule = cast(RuleChange, active.ability)
            if rule.applies(state, active.ctx, card, player):
                if rule.holds(state, active.ctx) and not _is_spent(state, active):
                    found.append(active)
    return found


def _add(found: list[Permit], active: Active, base: Permit) -> None:
    rule = active.ability
    permit = base
    if isinstance(rule, MayPlay) and not rule.is_plain:
        permit = Permit((active, *base.actives))
    is_limited = any(each.limit > 0 for each in permit.terms)
    for other in found:
        if other is permit or (other.terms == permit.terms and not is_limited):
            return
    found.append(permit)


def choose_permit(state: State, player: i64, card: i64, options: list[Permit]) -> Permit:
    """Nobody is asked to use up a limited permission where an unlimited one does as much."""
    if UNCONDITIONAL in options:
        options = [each for each in options if each is UNCONDITIONAL or _has_benefits(each)]
    if len(options) == 1:
        return options[0]
    items: list[object] = [
        each.actives[0] if each.actives else "No special terms" for each in options
    ]
    return options[ask_listed(state, None, player, "permission", items)]


def _has_benefits(permit: Permit) -> bool:
    for each in permit.terms:
        if each.freedom or each.then is not None or each.extra is not None:
            return True
    return False


def _use_name(state: State, active: Active) -> str:
    watching = state.traits(state.recall(active.ctx.source)).kit.watching
    return f"permission {watching.index(active.ability) if active.ability in watching else NOBODY}"


def _is_spent(state: State, active: Active) -> bool:
    rule = active.ability
    if not isinstance(rule, MayPlay) or not rule.limit or active.is_lasting:
        return False
    source = state.recall(active.ctx.source)
    return uses_this_turn(state, source, _use_name(state, active)) >= rule.limit


def use_up(state: State, permit: Permit) -> None:
    """Count one use of each limited permission, while its source is still what it was."""
    for active in permit.actives:
        limit = cast(MayPlay, active.ability).limit
        if limit and not active.is_lasting:
            count_use(state, state.recall(active.ctx.source), _use_name(state, active))
        elif limit:
            counted = [
                each.with_uses(each.uses or i64(limit))
                if each.timestamp == active.timestamp
                else each
                for each in state.lasting()
            ]
            state.set_lasting(tuple(counted))
            lasting.use_up(state, active, 1)


def follow_terms(state: State, permit: Permit, card: i64) -> None:
    for active in permit.actives:
        effect = cast(MayPlay, active.ability).then
        if effect is not None:
            view = active.ctx.copy()
            view.notes = view.notes.with_refs(PLAYED, (state.ref(card),))
            effect.resolve(state, view)
