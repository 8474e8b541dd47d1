"""Listing what a player can do with priority (CR 117.1)."""

from typing import Final, final

from mypy_extensions import i64

from apnap.engine.rules.acting import can_be_finished
from apnap.engine.rules.activating import can_activate, can_activate_mana, is_quickened
from apnap.engine.rules.casting import (
    can_cast,
    can_play_land,
    has_sorcery_timing,
    usable_permits,
)
from apnap.engine.rules.faces import (
    faces_to_play,
    faces_with_own_ways,
    may_play_from_exile,
    turn_to,
)
from apnap.engine.rules.mana_abilities import is_mana_watched
from apnap.engine.rules.permits import FIRST_LENT_OPTION, land_permits, lent_options, option_of
from apnap.engine.rules.purse import Purse, is_spent_freely
from apnap.engine.rules.questions import applies
from apnap.engine.rules.turning import can_turn_over, ways_to_turn_over
from apnap.engine.rules.twins import Twins
from apnap.engine.state.abilities import Cost
from apnap.engine.state.choice import (
    ACTIVATE_ABILITY,
    ACTIVATE_MANA,
    CAST_SPELL,
    FIRST_CAST_OPTION,
    NORMALLY,
    PASS,
    PLAY,
    TURN_OVER,
    WITHOUT_PAYING,
    action,
    way_with,
)
from apnap.engine.state.flags import COMMANDER
from apnap.engine.state.frames import DOWN, USUAL
from apnap.engine.state.keywords import SPLIT_SECOND
from apnap.engine.state.settings import MANUAL_MANA
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    ACTIVATES_AS_INSTANT,
    ACTIVATES_FREE,
    COST_CHANGE,
    HAS_FLASH_TIMING,
    MAY_PLAY,
    MAY_PLAY_FREE,
    SPELLS_HAVE,
)
from apnap.engine.state.terms import (
    BATTLEFIELD,
    COMMAND,
    EXILE,
    GRAVEYARD,
    HAND,
    LAND,
    LIBRARY,
    SIDEBOARD,
    STACK,
)
from apnap.engine.state.traits import Traits
from apnap.engine.state.words import NEEDS_DECISION

_OPENS_DOORS: Final = 1 << MAY_PLAY | 1 << MAY_PLAY_FREE | 1 << HAS_FLASH_TIMING | 1 << COST_CHANGE


def list_actions(state: State, player: i64) -> list[int]:
    """The options, passing first.

    A player who could not even try anything at instant speed is noted as idle, and is not looked at
    again until something changes.
    """
    if _is_empty_handed(state, player):
        state.set_idle(player)
        return [PASS]
    lister = _Lister(state, player)
    lister.look_everywhere()
    lister.drop_dead_ends()
    if not lister.has_prospects:
        state.set_idle(player)
    if state.withdrawn():
        return [each for each in lister.actions if each not in state.withdrawn()]
    return lister.actions


def _is_empty_handed(state: State, player: i64) -> bool:
    """The commonest ways to have nothing to do, told without making anything."""
    if has_sorcery_timing(state, player) or state.settings.mana_mode == MANUAL_MANA:
        return False
    roster = state.roster()
    if roster.answered_questions & _OPENS_DOORS or roster.altered or state.roamers():
        return False
    if state.is_answered(SPELLS_HAVE):
        return False
    if state.settings.is_commander and state.count(player, COMMAND):
        return False
    has_mana = state.pool_total(player) > 0
    card = state.first(player, BATTLEFIELD)
    while card:
        kit = state.traits(card).kit
        if kit.action_zones or state.traits(card).face == DOWN:
            return False
        has_mana = (
            has_mana or not kit.has_plain_mana or (kit.most_mana > 0 and not state.is_tapped(card))
        )
        card = state.after(card)
    card = state.first(player, HAND)
    while card:
        traits = state.traits(card)
        cost = traits.cost
        if cost is not None and traits.is_quick():
            if has_mana or cost.mana_cost.least == 0 or traits.kit.may_cost_less:
                return False
        card = state.after(card)
    return not (has_mana and is_mana_watched(state))


@final
class _Lister:
    def __init__(self, state: State, player: i64) -> None:
        self._state = state
        self._player = player
        self._is_main = has_sorcery_timing(state, player)
        self._has_permissions = state.is_answered(MAY_PLAY) or state.is_answered(MAY_PLAY_FREE)
        self._offers_all_mana = state.settings.mana_mode == MANUAL_MANA or is_mana_watched(state)
        self._are_costs_changed = (
            state.is_answered(COST_CHANGE)
            or state.is_answered(SPELLS_HAVE)
            or is_spent_freely(state)
            or state.is_answered(ACTIVATES_FREE)
        )
        self._purse: Purse | None = None
        self._twins: Twins | None = None
        self._face = USUAL
        self._last_card = 0
        self._is_last_card_new = False
        self._doubtful: list[int] = []
        self.actions = [PASS]
        self.has_prospects = self._has_permissions or state.is_answered(HAS_FLASH_TIMING)

    def look_everywhere(self) -> None:
        state = self._state
        player = self._player
        has_any_timing = self._is_main or state.is_answered(HAS_FLASH_TIMING)
        previous: Traits | None = None
        previous_seen_by: i64 = 0
        card = state.first(player, HAND)
        while card:
            traits = state.traits(card)
            has_faces = traits.sides is not None
            is_unusual = self._has_permissions or traits.kit.action_zones >> HAND & 1 != 0
            # Most cards in a hand cannot be played now, or repeat the last one that could.
            is_repeat = traits is previous and state.seen_by(card) == previous_seen_by
            if (has_any_timing or traits.is_quick()) and not is_repeat and not has_faces:
                previous = traits
                previous_seen_by = state.seen_by(card)
                self._consider_playing(card)
            if is_unusual or has_faces:
                self._consider_unusual(card)
            card = state.after(card)

        card = state.first(player, BATTLEFIELD)
        while card:
            kit = state.traits(card).kit
            if kit.action_zones >> BATTLEFIELD & 1 or (self._offers_all_mana and kit.mana):
                self._consider_abilities(card)
            if state.traits(card).face != USUAL:
                self._consider_turning_over(card)
            card = state.after(card)

        if state.roamers() or self._has_permissions or state.roster().altered:
            self._look_elsewhere()
        if state.settings.is_commander or state.count(player, SIDEBOARD):
            self._look_at_commanders_and_companion()

    def _look_at_commanders_and_companion(self) -> None:
        state = self._state
        for card in state.cards(self._player, COMMAND):
            if state.has_flag(card, COMMANDER):
                self._consider_unusual(card)
        for card in state.cards(self._player, SIDEBOARD):
            if state.traits(card).kit.action_zones >> SIDEBOARD & 1:
                self._consider_abilities(card)

    def _look_elsewhere(self) -> None:
        state = self._state
        emblem = state.first(self._player, COMMAND)
        while emblem:  # CR 114.4
            if not state.has_flag(emblem, COMMANDER):
                self._consider_abilities(emblem)
            emblem = state.after(emblem)
        for owner in range(state.player_count):
            for zone in (GRAVEYARD, EXILE):
                is_own = owner == self._player
                card = (
                    state.first(owner, zone)
                    if is_own or self._has_permissions or zone == EXILE
                    else 0
                )
                while card:
                    traits = state.traits(card)
                    has_ways = traits.kit.action_zones >> zone & 1 != 0 or traits.sides is not None
                    if (
                        self._has_permissions
                        or (is_own and has_ways)
                        or may_play_from_exile(state, card, self._player)
                    ):
                        self._consider_unusual(card)
                    card = state.after(card)
            if self._has_permissions and state.top(owner, LIBRARY):
                self._consider_unusual(state.top(owner, LIBRARY))
        if self._has_permissions:
            for card in state.cards(self._player, SIDEBOARD):
                self._consider_plays(card)
        if state.roster().has_open_abilities:
            for card in state.permanents():
                if (
                    state.controller(card) != self._player
                    and state.traits(card).kit.is_open_to_others
                ):
                    self._consider_abilities(card)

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
        for face in playable + faces_with_own_ways(state, card):
            before = turn_to(state, card, face)
            self._face = face
            if before.sides is not None and face in playable and state.zone(card) == HAND:
                self._consider_playing(card)
            self._consider_ways(card, face in playable)
            state.set_traits(card, before)
        self._face = USUAL

    def _consider_ways(self, card: i64, is_playable: bool) -> None:
        """For the face that is up. One that is not `is_playable` has only its own cast options."""
        state = self._state
        traits = state.traits(card)
        is_in_hand = state.zone(card) == HAND
        if traits.types & LAND:
            if not is_in_hand and is_playable and land_permits(state, self._player, card):
                self._consider_playing(card)
            return
        if is_playable and (not is_in_hand or traits.kit.may_buy_flash):
            self._consider_by_permit(card, NORMALLY)
        if is_playable and self._has_permissions:
            self._consider_by_permit(card, WITHOUT_PAYING)
            for index in range(len(lent_options(state))):
                self._consider_by_permit(card, FIRST_LENT_OPTION + index)
        for index in range(len(traits.kit.cast_options)):
            self._consider_by_permit(card, FIRST_CAST_OPTION + index)

    def _consider_by_permit(self, card: i64, way: i64) -> None:
        state = self._state
        chosen = action(CAST_SPELL, card, way_with(self._face, way))
        option = option_of(state, card, way)
        traits = state.traits(card)
        is_quick = traits.is_quick() or traits.kit.may_buy_flash
        if is_quick or (option is not None and option.as_instant):
            self.has_prospects = True
        elif not (self._is_main or self.has_prospects):
            return
        if chosen not in self.actions and not self._is_split_second():
            if usable_permits(state, self._player, card, way, self._get_purse()):
                if self._is_new(card):
                    self._offer(chosen)

    def _consider_turning_over(self, card: i64) -> None:
        ways = ways_to_turn_over(self._state, card)
        for index in range(len(ways)):
            if self._is_main or not ways[index].door:  # CR 116.2b, 709.5e
                self.has_prospects = self.has_prospects or not ways[index].door
                if can_turn_over(self._state, card, ways[index], self._get_purse()):
                    self._offer(action(TURN_OVER, card, index))

    def _consider_playing(self, card: i64) -> None:
        state = self._state
        if not state.has_type(card, LAND):
            self._consider_casting(card)
        elif self._is_main and can_play_land(state, self._player, card) and self._is_new(card):
            self.actions.append(action(PLAY, card, way_with(self._face, 0)))

    def _consider_casting(self, card: i64) -> None:
        """From the hand, for its mana cost."""
        state = self._state
        traits = state.traits(card)
        is_quick = traits.is_quick()
        if not (is_quick or self._is_main or applies(state, HAS_FLASH_TIMING, card, self._player)):
            return
        cost = traits.cost
        if cost is None or not (traits.kit.may_cost_less or self._might_afford(cost)):
            return
        self.has_prospects = self.has_prospects or is_quick
        if self._is_new(card) and not self._is_split_second():
            if can_cast(state, self._player, card, NORMALLY, self._get_purse()):
                self._offer(action(CAST_SPELL, card, way_with(self._face, NORMALLY)))

    def _consider_abilities(self, card: i64) -> None:
        state = self._state
        kit = state.traits(card).kit
        zone = state.zone(card)
        for index in range(len(kit.activated)):
            ability = kit.activated[index]
            is_quick = not (ability.sorcery_speed or ability.loyalty)
            if not is_quick and state.is_answered(ACTIVATES_AS_INSTANT):
                self.has_prospects = True
                is_quick = is_quickened(state, self._player, card, ability)
            if not ability.zone_bits >> zone & 1 or not (is_quick or self._is_main):
                continue
            if (ability.cost.tap and state.is_tapped(card)) or not self._might_afford(ability.cost):
                continue
            self.has_prospects = self.has_prospects or is_quick
            if self._is_new(card) and (ability.special or not self._is_split_second()):
                if can_activate(state, self._player, card, index, self._get_purse()):
                    self._offer(action(ACTIVATE_ABILITY, card, index))

        for index in range(len(kit.mana) if state.controller(card) == self._player else 0):
            source = kit.mana[index]
            is_beyond_solver = source.burden == NEEDS_DECISION or zone != BATTLEFIELD
            if is_beyond_solver or self._offers_all_mana:
                self.has_prospects = True
                if self._is_new(card):
                    if can_activate_mana(state, self._player, card, index, self._get_purse()):
                        self._offer(action(ACTIVATE_MANA, card, index))

    def _offer(self, chosen: int) -> None:
        purse = self._get_purse()
        if purse.is_doubtful:
            self._doubtful.append(chosen)
            purse.is_doubtful = False
        self.actions.append(chosen)

    def drop_dead_ends(self) -> None:
        """Once no card is turned to another face any more."""
        for chosen in self._doubtful:
            if not can_be_finished(self._state, self._player, chosen):
                self.actions.remove(chosen)

    def _might_afford(self, cost: Cost) -> bool:
        if self._are_costs_changed or cost.easings:
            return True
        purse = self._get_purse()
        return purse.may_grow or purse.might_pay(cost.mana_cost)

    def _get_purse(self) -> Purse:
        if self._purse is None:
            self._purse = Purse(self._state, self._player)
        return self._purse

    def _is_new(self, card: i64) -> bool:
        if card != self._last_card:
            if self._twins is None:
                self._twins = Twins(self._state, None)
            self._last_card = card
            self._is_last_card_new = self._twins.is_new(card)
        return self._is_last_card_new

    def _is_split_second(self) -> bool:
        """CR 702.61a."""
        item = self._state.top(0, STACK)
        while item:
            if self._state.has_keyword(item, SPLIT_SECOND):
                return True
            item = self._state.before(item)
        return False
