"""The index of the abilities in force."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from apnap.engine.state.abilities import Triggered
from apnap.engine.state.event import AS_CARD, TAP_FOR_MANA
from apnap.engine.state.inputs import HOSTS, LEAVING, NOTES
from apnap.engine.state.kit import Kit
from apnap.engine.state.records import Active

_QUESTIONS_A_MASK: Final = 60
_NONE: Final[list[Active]] = []


@final
class Bearer:
    """An object's static and triggered abilities that work where it is, ready for a roster.

    It stays good for as long as the object is what its other fields say.
    """

    def __init__(
        self, ref: i64, zone: i64, controller: i64, timestamp: i64, x: i64, kit: Kit
    ) -> None:
        self.ref = ref
        self.zone = zone
        self.controller = controller
        self.timestamp = timestamp
        self.x = x
        self.kit = kit
        self.continuous = _NONE
        self.watching = _NONE

    def add_continuous(self, active: Active) -> None:
        self.continuous = _with(self.continuous, active)

    def add_watching(self, active: Active) -> None:
        self.watching = _with(self.watching, active)


@final
@mypyc_attr(free_list_len=1)
class Roster:
    """The abilities in force, behind bit masks. The layer system builds it."""

    def __init__(self) -> None:
        self.statics = _NONE  # the continuous effects of static abilities
        self.triggers = _NONE
        self.replacements = _NONE
        self.rule_changes = _NONE
        self.triggering_events: i64 = 0
        self.triggering_facets: i64 = 0  # see `event.facets_of_move`
        self.looking_back_facets: i64 = 0
        self.others_events: i64 = 0  # those for which the source need not be the event's card
        self.replaced_events: i64 = 0
        self.replaced_facets: i64 = 0
        self.early_questions: i64 = 0
        self.late_questions: i64 = 0
        self.last_questions: i64 = 0
        self.layer_inputs: i64 = 0  # what the continuous effects read
        self.entry_inputs: i64 = 0  # the permanents whose entering matters to them, but not leaving
        self.duration_inputs: i64 = 0  # what may end a lasting effect before its time
        self.inputs: i64 = 0  # both
        self.rule_inputs: i64 = 0
        self.cost_stages: i64 = 0  # in which some rule changes a cost, as a bit set
        self.endings: i64 = 0  # the moments at which some lasting effect may end, as a bit set
        self.layers: i64 = 0  # in which some effect applies, as a bit set

        self.zones_watched: i64 = 0  # where a card's leaving may change a permanent, as a bit set
        self.is_precarious = False  # a state-based action may fall due with no chore to say so
        self.is_restless = False  # that, or anything else to do before each priority
        self.layers_watched: i64 = 0  # in which a change may bear on a static ability's effect
        self.may_strip_arrivals = False  # some effect may take abilities from what enters
        self.has_wide_effects = False  # see `is_local`
        self.clock: i64 = 0  # the layers have reached every object that is no newer
        self.has_conditions = False  # some effect lasts only as long as something
        self.widens_options = False  # more may be played, or for less, than the cards say
        self.has_battles = False
        self.has_open_abilities = False  # some ability can be activated by other players
        self.altered: list[int] = []  # the objects whose characteristics are not their base ones

    def with_layers_only(self) -> Roster:
        """A copy that has yet to be told of the triggers, replacements and rule changes."""
        roster = Roster()
        roster.add_layer_inputs(self.layer_inputs)
        roster.entry_inputs = self.entry_inputs
        roster.statics = self.statics
        roster.has_wide_effects = self.has_wide_effects
        roster.clock = self.clock
        roster.layers = self.layers
        roster.layers_watched = self.layers_watched
        roster.zones_watched = self.zones_watched
        roster.may_strip_arrivals = self.may_strip_arrivals
        roster.altered = self.altered
        return roster

    def copy(self) -> Roster:
        """It shares the lists, and so must be given no further abilities."""
        roster = self.with_layers_only()
        roster.triggers = self.triggers
        roster.replacements = self.replacements
        roster.rule_changes = self.rule_changes
        roster.triggering_events = self.triggering_events
        roster.triggering_facets = self.triggering_facets
        roster.looking_back_facets = self.looking_back_facets
        roster.others_events = self.others_events
        roster.replaced_events = self.replaced_events
        roster.replaced_facets = self.replaced_facets
        roster.early_questions = self.early_questions
        roster.late_questions = self.late_questions
        roster.last_questions = self.last_questions
        roster.add_duration_inputs(self.duration_inputs)
        roster.rule_inputs = self.rule_inputs
        roster.cost_stages = self.cost_stages
        roster.endings = self.endings
        roster.is_precarious = self.is_precarious
        roster.is_restless = self.is_restless
        roster.has_conditions = self.has_conditions
        roster.widens_options = self.widens_options
        roster.has_battles = self.has_battles
        roster.has_open_abilities = self.has_open_abilities
        return roster

    def is_local(self) -> bool:
        """Whether what the layers make of one permanent has no bearing on any other."""
        return not self.has_wide_effects and not self.layer_inputs & ~(NOTES | HOSTS | LEAVING)

    def add_static(self, active: Active) -> None:
        self.statics = _with(self.statics, active)

    def add_trigger(self, active: Active, ability: Triggered) -> None:
        self.triggers = _with(self.triggers, active)
        self.triggering_events |= ability.kinds
        self.triggering_facets |= ability.facets
        if ability.looks_back:
            self.looking_back_facets |= ability.facets
        if ability.own_role != AS_CARD or active.is_lasting:
            self.others_events |= ability.kinds

    def add_replacement(self, active: Active, kinds: i64, facets: i64) -> None:
        self.replacements = _with(self.replacements, active)
        self.replaced_events |= kinds
        self.replaced_facets |= facets

    def add_rule_change(self, active: Active, question: i64) -> None:
        self.rule_changes = _with(self.rule_changes, active)
        if question < _QUESTIONS_A_MASK:
            self.early_questions |= 1 << question
        elif question < 2 * _QUESTIONS_A_MASK:
            self.late_questions |= 1 << question - _QUESTIONS_A_MASK
        else:
            self.last_questions |= 1 << question - 2 * _QUESTIONS_A_MASK

    def add_layer_inputs(self, inputs: i64) -> None:
        self.layer_inputs |= inputs
        self.inputs |= inputs

    def add_duration_inputs(self, inputs: i64) -> None:
        self.duration_inputs |= inputs
        self.inputs |= inputs

    def answers(self, question: i64) -> bool:
        if question < _QUESTIONS_A_MASK:
            return self.early_questions >> question & 1 != 0
        if question < 2 * _QUESTIONS_A_MASK:
            return self.late_questions >> question - _QUESTIONS_A_MASK & 1 != 0
        return self.last_questions >> question - 2 * _QUESTIONS_A_MASK & 1 != 0

    def watches_mana(self) -> bool:
        """Whether tapping for mana can do more than its source says, unseen by the solver."""
        return (self.triggering_events | self.replaced_events) >> TAP_FOR_MANA & 1 != 0

    def has_rule_changes(self) -> bool:
        return self.rule_changes is not _NONE

    def has_masks_of(self, other: Roster) -> bool:
        return (
            self.early_questions == other.early_questions
            and self.late_questions == other.late_questions
            and self.last_questions == other.last_questions
            and self.replaced_events == other.replaced_events
            and self.has_open_abilities == other.has_open_abilities
            and (self.triggering_events ^ other.triggering_events) >> TAP_FOR_MANA & 1 == 0
        )

    def has_rules_of(self, other: Roster) -> bool:
        if len(self.rule_changes) != len(other.rule_changes):
            return False
        for index in range(len(self.rule_changes)):
            if self.rule_changes[index] is not other.rule_changes[index]:
                return False
        return True


def _with(actives: list[Active], active: Active) -> list[Active]:
    if actives is _NONE:
        return [active]
    actives.append(active)
    return actives


EMPTY_ROSTER: Final = Roster()
