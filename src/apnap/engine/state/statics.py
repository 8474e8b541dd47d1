"""Static abilities (CR 604): continuous effects, replacement effects and changes to the rules."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from apnap.engine.state.abilities import Ability
from apnap.engine.state.inputs import BOARD, NO_INPUTS, NOTES, PERMANENTS
from apnap.engine.state.mana_cost import ManaCost
from apnap.engine.state.words import (
    ABILITY_LAYER,
    COLOR_LAYER,
    COPY_LAYER,
    TYPE_LAYER,
    Change,
    Pattern,
    Rewrite,
    Selector,
)

if TYPE_CHECKING:
    from apnap.engine.state.context import Context
    from apnap.engine.state.event import Event
    from apnap.engine.state.records import Active
    from apnap.engine.state.state import State


@dataclass(eq=False)
class Continuous(Ability):
    """Changes the characteristics or control of objects (CR 611.3, 613).

    `defining` marks a characteristic-defining ability (CR 604.3).
    """

    affected: Selector
    changes: tuple[Change, ...]
    defining: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        condition = self.condition
        self.entry_inputs = self.affected.reads() if self.affected.judges_each_alone() else i64(0)
        self.inputs = self.affected.reads() & ~self.entry_inputs
        self.inputs |= i64(0) if condition is None else condition.reads()
        self.locked_inputs: i64 = NO_INPUTS  # once a resolving spell has fixed its variables
        self.is_about_itself = condition is None and self.affected.is_source()
        # Bit sets of layers: where it applies, where it may depend on any other effect, and where
        # any other may depend on it (CR 613.8a).
        self.layers: i64 = 0
        self.layers_watched: i64 = 1 << TYPE_LAYER | 1 << COLOR_LAYER | self.affected.layers_read()
        self.layers_upset: i64 = 0
        self.comes_before: i64 = 0
        self.is_in_order = True  # its changes are listed by layer
        change_inputs: i64 = NO_INPUTS
        self.change_layers = vec[i64]([change.layer() for change in self.changes])
        for change in self.changes:
            change_inputs |= change.reads()
            self.locked_inputs |= PERMANENTS if change.reads() else 0
            self.comes_before |= change.comes_before()
            self.is_in_order = self.is_in_order and self.layers >> change.layer() <= 1
            self.layers |= 1 << change.layer()
            if change.layer() == ABILITY_LAYER and change.moves_statics():
                self.layers_upset = 1 << ABILITY_LAYER
        self.inputs |= change_inputs
        if condition is not None:
            self.layers_watched |= condition.layers_read()
        self.spans_layers = self.layers & self.layers - 1 != 0
        self.layers_watched &= self.layers & -self.layers  # only its first (CR 613.6)
        self.all_layers_read = 1 << TYPE_LAYER | 1 << COLOR_LAYER | self.layers_read()
        self.is_wide = self.layers_upset != 0 or self.layers >> COPY_LAYER & 1 != 0
        is_late = self.layers & -self.layers >= 1 << ABILITY_LAYER and not self.layers_read()
        is_pointed = self.affected.judges_each_alone() or self.affected.is_host()
        is_narrow = self.is_about_itself or (condition is None and is_late and is_pointed)
        self.is_wide_as_static = self.is_wide or not is_narrow or change_inputs & ~NOTES != 0
        is_steady = not self.inputs & ~(BOARD | PERMANENTS)
        self.zones_watched: i64 = 0 if is_steady else self.zones_read()


@dataclass(eq=False)
class Replacement(Ability):
    """A replacement or prevention effect (CR 614, 615).

    With `own`, it applies only to its own card's change of zone, wherever that card is, as in
    "this enters tapped", or to counters put on that card, also as it enters (CR 614.12). With
    `optional`, its controller may decline it.
    """

    when: Pattern
    instead: Rewrite
    own: bool = False
    optional: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        self.kinds = self.when.kinds()
        self.facets = self.when.facets()


# The questions that the rules put to static abilities. Each is asked of a subject and, where a
# second party is named, of that too.
CANT_ATTACK: Final = 0  # creature, what it would attack
MUST_ATTACK: Final = 1  # creature
IGNORES_DEFENDER: Final = 2  # creature
CANT_BLOCK: Final = 3  # blocker, attacker
MIN_BLOCKERS: Final = 4  # attacker
MAX_BLOCKERS: Final = 5  # attacker
CANT_CAST: Final = 6  # card, player
CANT_PLAY_LAND: Final = 7  # card, player
CANT_ACTIVATE: Final = 8  # source, player
CANT_ACTIVATE_MANA: Final = 9  # source, player
HAS_FLASH_TIMING: Final = 10  # card, player
MAY_PLAY: Final = 11  # card, player
CANT_BE_COUNTERED: Final = 12  # spell or ability
CANT_BE_TARGETED: Final = 13  # target, source
HEXPROOF_FROM: Final = 14  # target, source
PROTECTION: Final = 15  # protected, source
DOESNT_UNTAP: Final = 16  # permanent
MAY_STAY_TAPPED: Final = 17  # permanent
EXTRA_LANDS: Final = 18  # player
NO_HAND_LIMIT: Final = 19  # player
HAND_LIMIT_CHANGE: Final = 20  # player
CANT_GAIN_LIFE: Final = 21  # player
CANT_DRAW: Final = 22  # player
CANT_LOSE: Final = 23  # player
CANT_WIN: Final = 24  # player
CANT_PREVENT_DAMAGE: Final = 25  # source, recipient
CANT_BE_REGENERATED: Final = 26  # permanent
CANT_BE_SACRIFICED: Final = 27  # permanent
CANT_GET_COUNTERS: Final = 28  # object or player
DAMAGE_BY_TOUGHNESS: Final = 29  # creature
TOXIC: Final = 30  # creature
COST_CHANGE: Final = 31
GOADED: Final = 32  # creature
MAX_ATTACKERS: Final = 33  # what is attacked
ATTACKS_ONLY_WITH: Final = 34  # creature, another attacker
ATTACKS_ONLY_ALONE: Final = 35  # creature
MUST_JOIN_ATTACK: Final = 36  # creature, another attacker
MUST_SEND_ATTACKER: Final = 37  # player, what they must attack
ATTACK_COST: Final = 38  # creature, what it would attack
ATTACKS_AS_IF_HASTY: Final = 39  # creature
MUST_BLOCK: Final = 40  # blocker
MUST_BLOCK_EACH: Final = 41  # blocker, attacker
MUST_BE_BLOCKED: Final = 42  # attacker, blocker
EXTRA_BLOCKS: Final = 43  # blocker
MAX_BLOCKING: Final = 44  # defending player
BLOCKS_ONLY_WITH: Final = 45  # creature, another blocker
BLOCK_COST: Final = 46  # blocker, attacker
CONTROLS_PLAYER: Final = 47  # the player who is controlled
HAND_LIMIT: Final = 48  # player
UNTAPS_IN_OTHER_TURNS: Final = 49  # permanent
UNTAP_LIMIT: Final = 50  # player, permanent
PHASING: Final = 51  # permanent
KEEPS_DAMAGE: Final = 52  # permanent
IGNORES_LEGEND_RULE: Final = 53  # permanent
CANT_LOSE_LIFE: Final = 54  # player
ASSIGNS_NO_DAMAGE: Final = 55  # creature
MAY_IGNORE_BLOCKERS: Final = 56  # attacker
CANT_PHASE_IN: Final = 57  # permanent
CANT_PHASE_OUT: Final = 58  # permanent
CANT_CREW: Final = 59  # creature
CREW_POWER: Final = 60  # creature
CANT_BE_SUSPECTED: Final = 61  # creature
CANT_BECOME_MONARCH: Final = 62  # player
WINS_FLIPS: Final = 63  # player
EXTRA_COINS: Final = 64  # player
EXTRA_DICE: Final = 65  # player
TRIGGERS_AGAIN: Final = 66  # see TriggerRule
DOES_NOT_TRIGGER: Final = 67  # see TriggerRule
CANT_UNTAP: Final = 68  # permanent
CANT_ENTER: Final = 69  # card
CANT_TRANSFORM: Final = 70  # permanent
CANT_TURN_FACE_UP: Final = 71  # permanent
CANT_PLAY: Final = 72  # the source of a proposed spell or ability, player
SPENDS_AS_ANY_COLOR: Final = 73  # the source of what is paid for, player
SPENDS_AS_ANY_TYPE: Final = 74  # likewise
EXTRA_ACTIVATIONS: Final = 75  # the source of a proposed ability, player
ACTIVATES_AS_INSTANT: Final = 76  # likewise
ACTIVATES_AS_IF_HASTY: Final = 77  # permanent
SPELLS_HAVE: Final = 78  # proposed spell, player
SPLICE: Final = 79  # proposed spell, player
KEEPS_MANA: Final = 80  # player
MAY_LOOK_AT: Final = 81  # card, player
CANT_BE_COPIED: Final = 82  # spell or ability
MUST_BE_TARGETED: Final = 83  # target, the source of a proposed spell or ability
CANT_PREVENT_COMBAT_DAMAGE: Final = 84  # source, recipient
BEFORE_THE_GAME: Final = 85
CANT_PAY_LIFE: Final = 86  # player, for a spell or an ability that is no mana ability
CANT_PAY_LIFE_FOR_MANA: Final = 87  # player
CANT_PAY_BY_SACRIFICE: Final = 88  # permanent, for a spell or an ability
MANA_COST_CHANGE: Final = 89  # as `cost_change`, for mana abilities
ACTIVATES_FREE: Final = 90  # the source of a proposed ability, player
CANT_BE_BEAMED_UP: Final = 91  # permanent
EXTRA_COPIES: Final = 92  # player
CANT_SEARCH: Final = 93  # player
CANT_CAUSE_OWN_SEARCH: Final = 94  # player, of their library by a spell or ability of theirs
SEARCH_DEPTH: Final = 95  # player
SURVIVES_WITHOUT_LIFE: Final = 96  # player
DAMAGED_AS_BY_INFECT: Final = 97  # player
CANT_SPEND_MANA_FROM: Final = 98  # the source of the mana, the source of what is proposed
BLOCKS_AS_IF_REACH: Final = 99  # blocker, attacker
IGNORES_SHADOW: Final = 100  # blocker
BLOCKS_AS_IF_UNTAPPED: Final = 101  # creature
BLOCKS_CHOSEN_BY_YOU: Final = 102  # defending player
EXTRA_VOTES: Final = 103  # player
OPTIONAL_VOTES: Final = 104  # player
CANT_ATTACH: Final = 105  # attachment, host
IGNORES_HEXPROOF: Final = 106  # target, the player who would target it
IGNORES_SHROUD: Final = 107  # likewise
IGNORES_LANDWALK: Final = 108  # blocker
DAMAGES_AS_BY_WITHER: Final = 109  # source
ATTACKS_UNTAPPED: Final = 110  # creature
CANT_BE_KEPT_FROM_ADAPTING: Final = 111  # creature, by its counters
HEALS_BY_RADIATION: Final = 112  # player
ASSIGNS_OWN_WAY: Final = 113  # attacker: see AssignmentRule
LETHAL_BY_POWER: Final = 114  # creature
CANT_REDIRECT_DAMAGE: Final = 115  # recipient
CANT_VENTURE: Final = 116  # player
QUESTION_NAMES: Final[tuple[str, ...]] = (
    "cant_attack",
    "must_attack",
    "ignores_defender",
    "cant_block",
    "min_blockers",
    "max_blockers",
    "cant_cast",
    "cant_play_land",
    "cant_activate",
    "cant_activate_mana",
    "has_flash_timing",
    "may_play",
    "cant_be_countered",
    "cant_be_targeted",
    "hexproof_from",
    "protection",
    "doesnt_untap",
    "may_stay_tapped",
    "extra_lands",
    "no_hand_limit",
    "hand_limit_change",
    "cant_gain_life",
    "cant_draw",
    "cant_lose",
    "cant_win",
    "cant_prevent_damage",
    "cant_be_regenerated",
    "cant_be_sacrificed",
    "cant_get_counters",
    "damage_by_toughness",
    "toxic",
    "cost_change",
    "goaded",
    "max_attackers",
    "attacks_only_with",
    "attacks_only_alone",
    "must_join_attack",
    "must_send_attacker",
    "attack_cost",
    "attacks_as_if_hasty",
    "must_block",
    "must_block_each",
    "must_be_blocked",
    "extra_blocks",
    "max_blocking",
    "blocks_only_with",
    "block_cost",
    "controls_player",
    "hand_limit",
    "untaps_in_other_turns",
    "untap_limit",
    "phasing",
    "keeps_damage",
    "ignores_legend_rule",
    "cant_lose_life",
    "assigns_no_damage",
    "may_ignore_blockers",
    "cant_phase_in",
    "cant_phase_out",
    "cant_crew",
    "crew_power",
    "cant_be_suspected",
    "cant_become_monarch",
    "wins_flips",
    "extra_coins",
    "extra_dice",
    "triggers_again",
    "does_not_trigger",
    "cant_untap",
    "cant_enter",
    "cant_transform",
    "cant_turn_face_up",
    "cant_play",
    "spends_as_any_color",
    "spends_as_any_type",
    "extra_activations",
    "activates_as_instant",
    "activates_as_if_hasty",
    "spells_have",
    "splice",
    "keeps_mana",
    "may_look_at",
    "cant_be_copied",
    "must_be_targeted",
    "cant_prevent_combat_damage",
    "before_the_game",
    "cant_pay_life",
    "cant_pay_life_for_mana",
    "cant_pay_by_sacrifice",
    "mana_cost_change",
    "activates_free",
    "cant_be_beamed_up",
    "extra_copies",
    "cant_search",
    "cant_cause_own_search",
    "search_depth",
    "survives_without_life",
    "damaged_as_by_infect",
    "cant_spend_mana_from",
    "blocks_as_if_reach",
    "ignores_shadow",
    "blocks_as_if_untapped",
    "blocks_chosen_by_you",
    "extra_votes",
    "optional_votes",
    "cant_attach",
    "ignores_hexproof",
    "ignores_shroud",
    "ignores_landwalk",
    "damages_as_by_wither",
    "attacks_untapped",
    "cant_be_kept_from_adapting",
    "heals_by_radiation",
    "assigns_own_way",
    "lethal_by_power",
    "cant_redirect_damage",
    "cant_venture",
)
# The questions that the word `rule` can answer. The others need more than a yes or a number,
# and have words of their own.
RULE_NAMES: Final[tuple[str, ...]] = tuple(
    [
        name
        for question, name in enumerate(QUESTION_NAMES)
        if question not in (COST_CHANGE, MANA_COST_CHANGE, ATTACK_COST, BLOCK_COST, CREW_POWER)
        and question not in (TRIGGERS_AGAIN, DOES_NOT_TRIGGER, SPELLS_HAVE, SPLICE, KEEPS_MANA)
        and question not in (BEFORE_THE_GAME, ASSIGNS_OWN_WAY)
    ]
)


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(eq=False)
class RuleChange(Ability):
    """A continuous effect that changes the rules of the game and no object (CR 613.11)."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.question = self.answers()
        self.inputs = self.reads()

    def answers(self) -> i64:
        """The one question that it answers."""
        raise NotImplementedError

    def zones_reached(self) -> i64:
        """A bit set of zones, outside which it applies to no subject."""
        return -1

    def may_concern(self, state: State, ctx: Context, player: i64) -> bool:
        """False if it now has no bearing on anything that the player might play."""
        return True

    def applies(self, state: State, ctx: Context, subject: i64, other: i64) -> bool:
        raise NotImplementedError

    def number(self, state: State, ctx: Context) -> i64:
        """Its answer to a question of how many."""
        return 1


# The stages of working out a total cost (CR 601.2f).
INCREASING: Final = 0
REDUCING: Final = 1
SETTING: Final = 2
SUBSTITUTING: Final = 3  # another way to pay a symbol of the total cost


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(eq=False, kw_only=True)
class CostRule(RuleChange):
    """Raises or reduces total costs (CR 601.2f). With `own`, only that of casting its own card."""

    own: bool = False

    def answers(self) -> i64:
        return COST_CHANGE

    def is_reduction(self) -> bool:
        raise NotImplementedError

    def stage(self) -> i64:
        return REDUCING if self.is_reduction() else INCREASING

    def may_cut_pips(self) -> bool:
        """Whether it can take anything but generic mana off a cost."""
        return True

    def adjusted(self, state: State, ctx: Context, play: Context, cost: ManaCost) -> ManaCost:
        """The cost of the spell or ability `play`, after this rule."""
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
class CombatCost(RuleChange):
    """What must be paid for each creature that attacks or blocks (CR 508.1h, 509.1d)."""

    def price(self, state: State, ctx: Context) -> ManaCost:
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(eq=False)
class TriggerRule(RuleChange):
    """Changes whether, or how often, other abilities trigger (CR 603.2d)."""

    def affects(self, state: State, ctx: Context, trigger: Active, event: Event) -> bool:
        raise NotImplementedError
