"""One look through the game for what a player can do with priority (CR 117.1)."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from apnap.engine.rules.acting import can_be_finished
from apnap.engine.rules.activating import can_activate, can_activate_mana, is_quickened
from apnap.engine.rules.casting import (
    base_cost,
    can_cast_normally,
    can_play_land,
    has_land_drop,
    usable_permits,
)
from apnap.engine.rules.faces import (
    faces_to_play,
    faces_with_own_ways,
    is_face_down,
    may_play_from_exile,
    turn_to,
)
from apnap.engine.rules.permits import (
    FIRST_LENT_OPTION,
    has_permission,
    is_flash_permitted,
    land_permits,
    lent_options,
    option_of,
    types_with_permissions,
    zones_with_permissions,
)
from apnap.engine.rules.purse import Purse
from apnap.engine.rules.questions import applies
from apnap.engine.rules.targeting import NO_TARGET, glance_at_targets
from apnap.engine.rules.turning import can_turn_over, ways_to_turn_over
from apnap.engine.rules.twins import Twins, look_alike
from apnap.engine.state.abilities import NO_COST
from apnap.engine.state.caches import NO_SPLIT_SECOND, NOTHING_ELSEWHERE
from apnap.engine.state.choice import (
    ACTIVATE_ABILITY,
    ACTIVATE_MANA,
    CAST_SPELL,
    FIRST_CAST_OPTION,
    NORMALLY,
    ONLY_PASSING,
    PASS,
    PLAY,
    TURN_OVER,
    WITHOUT_PAYING,
    action,
    card_of,
    way_with,
)
from apnap.engine.state.flags import COMMANDER, COPY
from apnap.engine.state.frames import ROOM, USUAL
from apnap.engine.state.inputs import ALTERED, ANY_PERMANENT, EVERY_INPUT, NO_INPUTS, ZONES
from apnap.engine.state.keywords import SPLIT_SECOND
from apnap.engine.state.kit import Kit
from apnap.engine.state.settings import MANUAL_MANA
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    ACTIVATES_AS_INSTANT,
    HAS_FLASH_TIMING,
    MAY_PLAY,
)
from apnap.engine.state.terms import (
    BATTLEFIELD,
    COMMAND,
    EXILE,
    GRAVEYARD,
    HAND,
    HIDDEN_ZONES,
    LAND,
    LARGEST_NUMBER,
    LIBRARY,
    SIDEBOARD,
    STACK,
    is_among,
)
from apnap.engine.state.traits import (
    LAND_CARD,
    PRICE_SHIFT,
    QUICK_SPELL,
    SLOW_SPELL,
    UNUSUAL_IN_HAND,
    Traits,
)
from apnap.engine.state.words import NEEDS_DECISION

MOST_PLACES: Final = 30  # in a bit set that fits the state


def has_more_zones(state: State, player: i64) -> bool:
    """Whether they may have a commander or a companion."""
    return state.settings.is_commander or state.count(player, SIDEBOARD) > 0


def _may_quicken(state: State) -> bool:
    return state.is_answered(HAS_FLASH_TIMING) or state.is_answered(ACTIVATES_AS_INSTANT)


@final
@mypyc_attr(free_list_len=1)
class Lister:
    def __init__(self, state: State, player: i64, is_main: bool) -> None:
        self._state = state
        self._player = player
        self._is_main = is_main
        self._purse = Purse(state, player)
        self._permitted_zones: i64 = 0
        self._permitted_types: i64 = 0
        self._may_have_flash = state.is_answered(HAS_FLASH_TIMING)
        if state.is_answered(MAY_PLAY):
            self._permitted_zones = zones_with_permissions(state, player, is_main)
            self._permitted_types = types_with_permissions(state)
            self._may_have_flash = self._may_have_flash or is_flash_permitted(state)
        self._twins: Twins | None = None
        self._face: i64 = USUAL
        self._looks: i64 = 0  # of the cards so far
        self._last_card: i64 = 0
        self._is_last_card_new = False
        self._doubtful: list[int] | None = None
        self.actions = ONLY_PASSING
        self.has_quick_action = False
        self.quick_places: i64 = 1  # among the first of the actions, as a bit set
        self._has_prospects = False  # something at instant speed that they might afford
        self._inputs: i64 = NO_INPUTS  # of those prospects

    def inputs(self) -> i64:
        """What the actions at instant speed depend on, besides the player's hand and means."""
        state = self._state
        means = self._purse.means
        roster = state.roster()
        if not means.can_be_kept or roster.has_open_abilities:
            return EVERY_INPUT
        inputs = self._purse.inputs
        if roster.has_rule_changes():
            if self._may_have_flash or self._permitted_zones & HIDDEN_ZONES or _may_quicken(state):
                return EVERY_INPUT
            inputs |= self._permitted_zones | ALTERED if self._permitted_zones else i64(0)
            if self._is_main and state.is_answered(MAY_PLAY):
                return EVERY_INPUT  # only those that concern the player now were looked at
        if self._has_prospects:
            inputs |= self._inputs | means.inputs | roster.rule_inputs | ALTERED
        return inputs

    # Where to look

    def look_everywhere(self) -> None:
        state = self._state
        self._look_at_hand()
        self._look_at_permanents()
        if self._permitted_zones or not state.knows(NOTHING_ELSEWHERE, self._player):
            self._look_elsewhere()
        if state.roster().has_open_abilities:
            self._look_at_others_permanents()
        if has_more_zones(state, self._player):
            self._look_at_commanders_and_companion()
        if self._doubtful is not None:  # once no card is turned to another face any more
            # A rehearsal keeps the list from being kept, so `quick_places` need not follow.
            for chosen in self._doubtful:
                if not can_be_finished(state, self._player, chosen):
                    self.actions.remove(chosen)

    def _look_at_hand(self) -> None:
        state = self._state
        is_permitted = self._permitted_zones >> HAND & 1 != 0
        wanted: i64 = UNUSUAL_IN_HAND | QUICK_SPELL
        if self._is_main or self._may_have_flash or is_permitted:
            wanted |= SLOW_SPELL
        if is_permitted or (self._is_main and has_land_drop(state, self._player)):
            wanted |= LAND_CARD
        most = self._purse.most_affordable()
        previous: i64 = 0
        card = state.first(self._player, HAND)
        while card:
            sort = state.sort_in_hand(card)
            if sort & wanted and (sort >> PRICE_SHIFT <= most or is_permitted):
                if sort & UNUSUAL_IN_HAND or is_permitted:
                    self._consider_in_full(card, is_permitted)
                elif not previous or not state.are_the_same_in_hand(card, previous):
                    self._consider_playing(card, state.traits(card))
                    previous = card
            card = state.after(card)

    def _consider_in_full(self, card: i64, is_permitted: bool) -> None:
        traits = self._state.traits(card)
        sides = traits.sides
        is_timely = self._is_main or self._may_have_flash or traits.is_quick()
        is_unusual = is_permitted or traits.has_ways_in(HAND)
        if sides is not None:
            is_unusual = is_unusual or is_timely or sides.has_quick_face
        elif is_timely:
            self._consider_playing(card, traits)
        if is_unusual and (is_permitted or self._may_be_timely(traits)):
            self._consider_plays(card)
        if is_unusual:
            self._consider_abilities(card)

    def _look_at_permanents(self) -> None:
        state = self._state
        if not self._offers_all_mana():
            most = self._purse.most_affordable()
            is_main = self._is_main or state.is_answered(ACTIVATES_AS_INSTANT)
            for card in self._purse.means.actors:
                traits = state.traits(card)
                price = traits.kit.least_price if is_main else traits.kit.least_quick_price
                if (price <= most and price != LARGEST_NUMBER) or traits.face != USUAL:
                    self._consider_permanent(card)
            return
        card = state.first(self._player, BATTLEFIELD)
        while card:
            self._consider_permanent(card)
            card = state.after(card)

    def _offers_all_mana(self) -> bool:
        return (
            self._state.mana_mode(self._player) == MANUAL_MANA
            or self._state.roster().watches_mana()
        )

    def _note_prospect(self, inputs: i64) -> None:
        self._has_prospects = True
        self._inputs |= inputs

    def _look_elsewhere(self) -> None:
        state = self._state
        has_any = state.count(self._player, COMMAND) > 0
        emblem = state.first(self._player, COMMAND)
        while emblem:  # CR 114.4
            if not state.has_flag(emblem, COMMANDER):
                self._consider_abilities(emblem)
            emblem = state.after(emblem)
        for owner in range(state.player_count):
            has_any = self._look_through(owner, GRAVEYARD) or has_any
            has_any = self._look_through(owner, EXILE) or has_any
            if self._permitted_zones >> LIBRARY & 1 and state.top(owner, LIBRARY):
                self._consider_unusual(state.top(owner, LIBRARY))
        if self._permitted_zones >> SIDEBOARD & 1:
            for card in state.cards(self._player, SIDEBOARD):
                self._consider_plays(card)
        if state.roster().layer_inputs & ZONES & ~ANY_PERMANENT:  # a card may gain a way
            self._note_prospect(EVERY_INPUT)
        elif not has_any:
            state.learn(NOTHING_ELSEWHERE, self._player)

    def _look_through(self, owner: i64, zone: i64) -> bool:
        """Says whether any card there may have a way of its own to be used."""
        state = self._state
        is_permitted = self._permitted_zones >> zone & 1 != 0
        has_any = False
        is_open = owner == self._player or is_permitted or zone == EXILE
        card = state.first(owner, zone) if is_open else i64(0)
        types = self._permitted_types if is_permitted else i64(0)
        while card:
            if types != -1:
                card = state.usable_from(card, zone, types)
            if card:
                has_any = self._consider_in_pile(card, zone, is_permitted) or has_any
                card = state.after(card)
        return has_any

    def _consider_in_pile(self, card: i64, zone: i64, is_permitted: bool) -> bool:
        state = self._state
        traits = state.traits(card)
        has_ways = state.owner(card) == self._player and traits.has_ways_in(zone)
        may_wait = zone == EXILE and (traits.sides is not None or state.has_flag(card, COPY))
        is_let = is_permitted and self._may_be_let(traits)
        if (has_ways or may_wait or is_let) and self._may_be_timely(traits):
            if may_wait or is_let:
                self._note_prospect(EVERY_INPUT)
            if has_ways or (may_wait and may_play_from_exile(state, card, self._player)):
                self._consider_unusual(card)
            elif is_let:
                self._consider_plays(card)
        elif has_ways:
            self._consider_abilities(card)
        return has_ways or may_wait

    def _may_be_let(self, traits: Traits) -> bool:
        """Whether it could be played as something that a permission is about."""
        types = self._permitted_types
        if types == -1 or traits.types & types or traits.sides is not None:
            return True
        return traits.kit.has_bestow or len(traits.kit.morphs) > 0

    def _may_be_timely(self, traits: Traits) -> bool:
        if self._is_main or self._may_have_flash or traits.is_quick():
            return True
        sides = traits.sides
        if sides is not None:
            return sides.has_quick_face or sides.action_zones != 0
        return traits.kit.has_quick_option or traits.kit.may_buy_flash

    def _look_at_others_permanents(self) -> None:
        state = self._state
        for card in state.permanents():
            if state.controller(card) != self._player and state.kit(card).is_open_to_others:
                self._consider_abilities(card)

    def _look_at_commanders_and_companion(self) -> None:
        state = self._state
        self._note_prospect(EVERY_INPUT)
        for card in state.cards(self._player, COMMAND):
            if state.has_flag(card, COMMANDER):
                self._consider_unusual(card)
        card = state.first(self._player, SIDEBOARD)
        while card:
            if state.kit(card).action_zones >> SIDEBOARD & 1:
                self._consider_abilities(card)
            card = state.after(card)

    # Playing cards

    def _consider_playing(self, card: i64, traits: Traits) -> None:
        """As from the hand, for its mana cost."""
        state = self._state
        if traits.types & LAND:
            if self._is_main and can_play_land(state, self._player, card) and self._is_new(card):
                self._offer(action(PLAY, card, way_with(self._face, 0)), False)
            return
        cost = traits.cost
        kit = traits.kit
        if cost is None:
            return
        if not self._purse.might_afford(cost.mana_cost, kit.may_cost_less, kit.may_cut_pips):
            return
        is_quick = traits.is_quick() or applies(state, HAS_FLASH_TIMING, card, self._player)
        if not (is_quick or self._is_main):
            return
        targets = glance_at_targets(state, self._player, kit.spell)
        if is_quick:
            is_watched = targets != NO_TARGET and state.roster().zones_watched != 0
            self._note_prospect(i64(EVERY_INPUT) if is_watched else kit.offer_inputs | cost.inputs)
        if targets != NO_TARGET and self._is_new(card) and not self._is_split_second():
            if can_cast_normally(state, card, cost, targets, self._purse):
                self._offer(action(CAST_SPELL, card, way_with(self._face, NORMALLY)), is_quick)

    def _consider_unusual(self, card: i64) -> None:
        """The ways to use a card off the battlefield, besides playing it from the hand."""
        self._consider_plays(card)
        self._consider_abilities(card)

    def _consider_plays(self, card: i64) -> None:
        traits = self._state.traits(card)
        if traits.sides is None and not traits.kit.morphs:
            self._consider_ways(card, True)
        else:
            self._consider_faces(card)

    def _consider_faces(self, card: i64) -> None:
        state = self._state
        if not self._is_new(card):  # asked before the card is turned
            return
        playable = faces_to_play(state, card)
        for face in playable:
            self._consider_face(card, face, True)
        for face in faces_with_own_ways(state, card):
            self._consider_face(card, face, False)
        self._face = USUAL

    def _consider_face(self, card: i64, face: i64, is_playable: bool) -> None:
        state = self._state
        before = turn_to(state, card, face)
        self._face = face
        if before.sides is not None and is_playable and state.zone(card) == HAND:
            self._consider_playing(card, state.traits(card))
        self._consider_ways(card, is_playable)
        state.set_traits(card, before)

    def _consider_ways(self, card: i64, is_playable: bool) -> None:
        """For the face that is up. One that is not `is_playable` has only its own cast options."""
        state = self._state
        traits = state.traits(card)
        zone = state.zone(card)
        is_permitted = self._permitted_zones >> zone & 1 != 0 and (
            traits.kit.has_bestow or has_permission(state, self._player, card)
        )
        has_leave = (
            is_permitted or zone == COMMAND or may_play_from_exile(state, card, self._player)
        )
        if traits.types & LAND:
            if zone != HAND and is_playable and has_leave and self._is_main:
                if land_permits(state, self._player, card):
                    self._consider_playing(card, traits)
            return
        if is_playable and (traits.kit.may_buy_flash if zone == HAND else has_leave):
            self._consider_by_permit(card, NORMALLY, is_permitted)
        if is_playable and is_permitted:
            self._consider_by_permit(card, WITHOUT_PAYING, True)
            for index in range(len(lent_options(state))):
                self._consider_by_permit(card, FIRST_LENT_OPTION + index, True)
        for index in range(len(traits.kit.cast_options)):
            if has_leave or traits.kit.cast_options[index].zone_bits >> zone & 1:
                self._consider_by_permit(card, FIRST_CAST_OPTION + index, is_permitted)

    def _consider_by_permit(self, card: i64, way: i64, is_permitted: bool) -> None:
        state = self._state
        option = option_of(state, card, way)
        traits = state.traits(card)
        is_quick = traits.is_quick() or traits.kit.may_buy_flash or self._may_have_flash
        is_quick = is_quick or (option is not None and option.as_instant)
        cost = base_cost(state, card, way, option)
        if cost is None or not (is_quick or self._is_main):
            return
        kit = traits.kit
        if not is_permitted:
            extra = NO_COST if option is None or option.extra is None else option.extra
            may_cost_less = kit.may_cost_less or len(cost.easings) + len(extra.easings) > 0
            may_cut_pips = kit.may_cut_pips or cost.may_cut_pips or extra.may_cut_pips
            if not self._purse.might_afford(cost.mana_cost, may_cost_less, may_cut_pips):
                return
        if is_quick:
            self._note_prospect(EVERY_INPUT)
        chosen = action(CAST_SPELL, card, way_with(self._face, way))
        if is_among(chosen, self.actions):  # as a sorcery, though it may not have to be one
            self.has_quick_action = self.has_quick_action or is_quick
        elif self._is_new(card) and not self._is_split_second():
            if usable_permits(state, self._player, card, way, self._purse):
                self._offer(chosen, is_quick)

    # Abilities

    def _consider_permanent(self, card: i64) -> None:
        self._consider_abilities(card)
        if self._state.traits(card).face != USUAL:
            self._consider_turning_over(card)

    def _consider_turning_over(self, card: i64) -> None:
        state = self._state
        if is_face_down(state, card):
            self._note_prospect(EVERY_INPUT)
        elif not self._is_main or state.traits(card).layout() != ROOM:
            return
        self._looks |= state.looks(card)
        ways = ways_to_turn_over(state, card)
        for index in range(len(ways)):
            if self._is_main or not ways[index].door:  # CR 116.2b, 709.5e
                if can_turn_over(state, card, ways[index], self._purse):
                    self._offer(action(TURN_OVER, card, index), not ways[index].door)

    def _consider_abilities(self, card: i64) -> None:
        state = self._state
        kit = state.kit(card)
        zone = state.zone(card)
        for index in range(i64(len(kit.activated))):
            ability = kit.activated[index]
            cost = ability.cost
            if not ability.zone_bits >> zone & 1 or (cost.tap and state.is_tapped(card)):
                continue
            is_quick = not (ability.sorcery_speed or ability.loyalty)
            is_quick = is_quick or is_quickened(state, self._player, card, ability)
            if not (is_quick or self._is_main):
                continue
            if not self._purse.might_afford_ability(cost):
                continue
            if is_quick:
                self._note_prospect(
                    ability.offer_inputs if zone == BATTLEFIELD else i64(EVERY_INPUT)
                )
            if self._is_new(card) and (ability.special or not self._is_split_second()):
                if can_activate(state, self._player, card, index, self._purse):
                    self._offer(action(ACTIVATE_ABILITY, card, index), is_quick)
        if kit.makes_mana and not (kit.needs_tap_for_mana and state.is_tapped(card)):
            if state.controller(card) == self._player:
                self._consider_mana_abilities(card, kit)

    def _consider_mana_abilities(self, card: i64, kit: Kit) -> None:
        state = self._state
        offers_all = state.zone(card) != BATTLEFIELD or self._offers_all_mana()
        for index in range(i64(len(kit.mana))):
            if offers_all or kit.mana[index].burden == NEEDS_DECISION:
                is_plain = kit.mana[index].is_plain and state.zone(card) == BATTLEFIELD
                self._note_prospect(i64(NO_INPUTS) if is_plain else i64(EVERY_INPUT))
                if self._is_new(card) and can_activate_mana(
                    state, self._player, card, index, self._purse
                ):
                    self._offer(action(ACTIVATE_MANA, card, index), True)

    # The list

    def _offer(self, chosen: i64, is_quick: bool) -> None:
        if self._purse.is_doubtful:
            self._purse.is_doubtful = False
            self._doubtful = [*(self._doubtful or []), chosen]
        if self.actions is ONLY_PASSING:
            self.actions = [PASS, chosen]
        else:
            self.actions.append(chosen)
        if is_quick:
            self.has_quick_action = True
            self.quick_places |= 1 << min(len(self.actions) - 1, MOST_PLACES)

    def _is_new(self, card: i64) -> bool:
        """Whether nothing has been offered for a card that is interchangeable with it."""
        if card != self._last_card:
            self._last_card = card
            looks = self._state.looks(card)
            self._is_last_card_new = not (self._looks & looks and self._repeats(card))
            self._looks |= looks
        return self._is_last_card_new

    def _repeats(self, card: i64) -> bool:
        state = self._state
        for index in range(len(self.actions) - 1, 0, -1):
            other = card_of(self.actions[index])
            if other == card or not state.may_look_alike(card, other):
                continue
            is_hidden = HIDDEN_ZONES >> state.zone(card) & 1 != 0
            if not is_hidden and state.traits(card).is_same_as(state.traits(other)):
                self._note_prospect(EVERY_INPUT)  # much can tell two permanents apart
            if look_alike(state, card, other):
                if is_hidden:
                    return True
                if self._twins is None:
                    self._twins = Twins(state, None)
                if self._twins.is_singled_out(card):
                    return False
                if not self._twins.is_singled_out(other):
                    return True
        return False

    def _is_split_second(self) -> bool:
        """CR 702.61a."""
        state = self._state
        if state.knows(NO_SPLIT_SECOND, 0):
            return False
        item = state.top(0, STACK)
        while item:
            if state.has_keyword(item, SPLIT_SECOND):
                self._note_prospect(EVERY_INPUT)
                return True
            item = state.before(item)
        state.learn(NO_SPLIT_SECOND, 0)
        return False
