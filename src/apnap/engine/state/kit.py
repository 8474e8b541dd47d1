"""An object's abilities, sorted by kind and summed up."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from apnap.engine.state.abilities import (
    Ability,
    Activated,
    CastOption,
    Enchant,
    ExtraCost,
    Keyword,
    ManaAbility,
    Morph,
    Spell,
    Target,
    Triggered,
)
from apnap.engine.state.context import BESTOW, Record
from apnap.engine.state.inputs import EVERY_INPUT
from apnap.engine.state.statics import (
    CANT_BE_TARGETED,
    REDUCING,
    Continuous,
    CostRule,
    Replacement,
    RuleChange,
)
from apnap.engine.state.terms import BATTLEFIELD, HAND, LARGEST_NUMBER
from apnap.engine.state.words import NEEDS_DECISION, NO_BURDEN
from apnap.engine.state.yields import Yield

_PLAIN_SPELL: Final = Spell()
_NO_YIELDS: Final[list[Yield]] = []


@final
class Kit(Record):
    """An immutable list of abilities, indexed so that the rules never search it."""

    def __init__(self, abilities: tuple[Ability, ...]) -> None:
        self.abilities = abilities
        self.spell: Spell = _PLAIN_SPELL
        self.enchant: Target | None = None
        self.keyword_names: list[str] = []
        self.activated: list[Activated] = []
        self.mana: list[ManaAbility] = []
        self.cast_options: list[CastOption] = []
        self.morphs: list[Morph] = []
        self.extra_costs: list[ExtraCost] = []
        self.own_cost_rules: list[CostRule] = []
        self.own_replacements: list[Replacement] = []
        self.continuous: list[Continuous] = []
        self.watching: list[Ability] = []  # triggered abilities, replacements and rule changes

        # Bit sets of the zones where it has something for the roster, the layers and its player.
        self.roster_zones: i64 = 0
        self.layer_zones: i64 = 0
        self.action_zones: i64 = 0
        self.own_facets: i64 = 0  # of the moves that its own replacements may apply to
        self.own_events: i64 = 0  # the kinds that its triggered abilities watch for
        self.is_open_to_others = False
        self.is_listed = False  # a roster has something to note of it, besides continuous effects
        self.is_of_use = False  # it has something to activate on the battlefield
        self.watches = False  # from somewhere other than the battlefield
        self.roams = False  # it does that, or can be used from there
        self.least_price: i64 = LARGEST_NUMBER  # of what it has to offer on the battlefield
        self.least_quick_price: i64 = LARGEST_NUMBER  # and at instant speed
        # As a spell.
        self.is_plain_spell = False  # nothing but its mana cost and its targets is in question
        self.can_be_cast_plainly = False  # or else its other rules and costs only add ways
        self.own_cost_stages: i64 = 0
        self.offer_inputs: i64 = 0  # what decides whether it can be cast, besides its mana cost
        self.may_cost_less = False  # than its mana cost, by its own abilities
        self.may_cut_pips = False  # and not only its generic mana
        self.may_buy_flash = False
        self.has_quick_option = False
        self.has_bestow = False
        # As a source of mana.
        self.makes_mana = False
        self.needs_tap_for_mana = True
        self.has_plain_mana = True
        self.has_fixed_mana = True  # its ways are always among `all_yields`
        self.has_priced_mana = False
        self.pays_only_for_spells = False
        self.is_basic_source = False  # it has only abilities that say "{T}: Add" one mana
        self.is_uneven_source = False  # without a burden, it may do more than tap for one lot
        self.has_varying_unit = False  # its one ability only taps, and what it adds varies
        self.mana_types: i64 = 0
        self.one_of_each: i64 = 0  # of those types, for a basic source
        self.most_mana: i64 = 0
        self.all_yields = _NO_YIELDS
        self._yields: dict[int, list[Yield]] | None = None
        for ability in abilities:
            self._file(ability)
        if self.mana:
            self._sum_up_mana()
        self._sum_up_spell()
        self._sum_up_prices()
        self._sum_up()

    def _sum_up_mana(self) -> None:
        is_even = is_burdened = is_dependable = True
        for source in self.mana:
            price = source.cost.mana_cost
            if price.least or not price.is_plain:
                self.has_priced_mana = True
            if self.has_priced_mana or source.fixed is None or source.rider is not None:
                self.has_fixed_mana = False
            self.needs_tap_for_mana = self.needs_tap_for_mana and source.cost.tap
            self.has_plain_mana = self.has_plain_mana and source.is_plain
            self.mana_types |= source.mana_types
            self.one_of_each |= source.most_of_each
            self.most_mana = max(self.most_mana, source.most)
            is_dependable = is_dependable and source.is_dependable
            if source.burden != NEEDS_DECISION:
                is_lump = len(self.mana) == 1 and source.mana_types & source.mana_types - 1 == 0
                is_lump = is_lump and not source.has_choice
                is_even = is_even and source.is_dependable and (source.most == 1 or is_lump)
                is_burdened = is_burdened and source.burden != NO_BURDEN
        self.makes_mana = True
        self.is_basic_source = is_dependable and self.has_plain_mana and self.most_mana == 1
        self.is_uneven_source = not (is_even or is_burdened)
        only = self.mana[0]
        is_bare = (
            only.only_taps and only.effect is None and only.condition is None and not only.name
        )
        self.has_varying_unit = len(self.mana) == 1 and is_bare and only.fixed is None
        limit = only.spend_only if len(self.mana) == 1 else None
        if limit is not None and limit.abilities is None:
            self.pays_only_for_spells = not (limit.other_costs or limit.x_costs)
        self.all_yields = _yields_of(self.mana, -1)

    def _sum_up_spell(self) -> None:
        spell = self.spell
        is_simple = spell.condition is None and spell.modal is None
        self.offer_inputs = spell.offer_inputs
        for ability in self.watching:
            if ability.question == CANT_BE_TARGETED:  # on the stack, it may limit its own targets
                is_simple = False
                self.offer_inputs = EVERY_INPUT
        self.is_plain_spell = is_simple and not (self.extra_costs or self.own_cost_rules)
        for rule in self.own_cost_rules:
            self.own_cost_stages |= 1 << rule.stage()
            self.offer_inputs |= rule.inputs
        for extra in self.extra_costs:
            is_simple = is_simple and extra.name != ""
            is_plain = extra.condition is None and not extra.instead
            self.offer_inputs |= extra.cost.inputs if is_plain else i64(EVERY_INPUT)
        self.can_be_cast_plainly = is_simple and not self.own_cost_stages & ~(1 << REDUCING)

    def _sum_up_prices(self) -> None:
        for ability in self.activated:
            price = i64(0) if ability.cost.easings else ability.cost.mana_cost.least
            self.least_price = min(self.least_price, price)
            if not (ability.sorcery_speed or ability.loyalty):
                self.least_quick_price = min(self.least_quick_price, price)
        for source in self.mana:
            if source.burden == NEEDS_DECISION:
                self.least_price = self.least_quick_price = 0

    def _sum_up(self) -> None:
        for ability in self.watching:
            if isinstance(ability, Triggered):
                self.own_events |= ability.kinds
        self.is_listed = bool(self.watching) or self.enchant is not None or self.is_open_to_others
        self.is_of_use = self.makes_mana or self.action_zones >> BATTLEFIELD & 1 != 0
        self.watches = self.roster_zones & ~(1 << BATTLEFIELD) != 0
        acts_elsewhere = self.action_zones & ~(1 << BATTLEFIELD) != 0
        self.roams = self.watches or acts_elsewhere or self.is_open_to_others

    def _file(self, ability: Ability) -> None:
        if isinstance(ability, Keyword):
            self.keyword_names.append(ability.keyword())
            for part in ability.abilities:
                self._file(part)
        elif isinstance(ability, Spell):
            self.spell = ability
        elif isinstance(ability, Enchant):
            self.enchant = ability.target
            self.roster_zones |= 1 << BATTLEFIELD
            self.spell = Spell(targets=(ability.target,), condition=self.spell.condition)
        elif isinstance(ability, Activated):
            self.activated.append(ability)
            self.action_zones |= ability.zone_bits
            if ability.activators is not None:
                self.is_open_to_others = True
                self.roster_zones |= ability.zone_bits
        elif isinstance(ability, ManaAbility):
            self.mana.append(ability)
            if ability.burden == NEEDS_DECISION or ability.zone_bits != 1 << BATTLEFIELD:
                self.action_zones |= ability.zone_bits
        elif isinstance(ability, CastOption):
            self.cast_options.append(ability)
            self.has_bestow = self.has_bestow or ability.name == BESTOW
            self.has_quick_option = self.has_quick_option or ability.as_instant
            self.action_zones |= ability.zone_bits
        elif isinstance(ability, Morph):
            self.keyword_names.append(ability.name)
            self.morphs.append(ability)
            self.action_zones |= 1 << HAND
        elif isinstance(ability, ExtraCost):
            self.extra_costs.append(ability)
            if ability.cost.easings:
                self.may_cost_less = True
                self.may_cut_pips = self.may_cut_pips or ability.cost.may_cut_pips
            if ability.gives_flash:
                self.may_buy_flash = True
                self.action_zones |= 1 << HAND
        elif isinstance(ability, CostRule) and ability.own:
            self.own_cost_rules.append(ability)
            self.may_cost_less = True
            self.may_cut_pips = self.may_cut_pips or ability.may_cut_pips()
        elif isinstance(ability, Replacement) and ability.own:
            self.own_replacements.append(ability)
            self.own_facets |= ability.facets
        elif isinstance(ability, Continuous):
            self.continuous.append(ability)
            self.layer_zones |= ability.zone_bits
            self.roster_zones |= ability.zone_bits
        elif isinstance(ability, (Triggered, Replacement, RuleChange)):
            self.watching.append(ability)
            self.roster_zones |= ability.zone_bits
        else:
            raise TypeError(f"{type(ability).__name__} is no kind of ability")

    def yields(self, usable: i64) -> list[Yield]:
        """The ways of some of its mana abilities, given as a bit set, whose mana never varies."""
        if self._yields is None:
            self._yields = {}
        found = self._yields.get(usable)
        if found is None:
            found = self._yields[usable] = _yields_of(self.mana, usable)
        return found

    def fields(self) -> dict[str, object]:
        return {"abilities": self.abilities}


def _yields_of(abilities: list[ManaAbility], usable: i64) -> list[Yield]:
    yields = []
    for index in range(len(abilities)):
        ability = abilities[index]
        if usable < 0 or usable >> index & 1:
            for mana in ability.fixed or []:
                yields.append(Yield(index, mana, ability.burden))
                yields[-1].is_restricted = ability.spend_only is not None
    return yields


NO_ABILITIES: Final = Kit(())
