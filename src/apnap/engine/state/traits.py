"""An object's characteristics (CR 109.3), with its abilities sorted by kind."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from apnap.engine.state import frames
from apnap.engine.state.abilities import (
    Ability,
    Activated,
    CastOption,
    Cost,
    Enchant,
    ExtraCost,
    Keyword,
    Mana,
    ManaAbility,
    Modal,
    Mode,
    Morph,
    Spell,
    Target,
    Triggered,
)
from apnap.engine.state.context import Record
from apnap.engine.state.keywords import CHANGELING, FLASH
from apnap.engine.state.statics import (
    CANT_BE_TARGETED,
    Continuous,
    CostRule,
    Replacement,
    RuleChange,
)
from apnap.engine.state.subtypes import BASIC_LAND_TYPES, carriers_of, subtype_bits
from apnap.engine.state.terms import BATTLEFIELD, CREATURE, HAND, INSTANT, MANA_LETTERS
from apnap.engine.state.words import NEEDS_DECISION, Number
from apnap.engine.state.yields import Yield

_PLAIN_SPELL: Final = Spell()
_NO_YIELDS: Final[list[Yield]] = []

# CR 305.6
BASIC_MANA_ABILITIES: Final = {
    BASIC_LAND_TYPES[color]: ManaAbility(Cost(tap=True), Mana((MANA_LETTERS[color],)))
    for color in range(len(BASIC_LAND_TYPES))
}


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

        # Bit sets of the zones where it has something for the roster, and for its player to do.
        self.roster_zones: i64 = 0
        self.action_zones: i64 = 0
        self.is_open_to_others = False
        self.may_cost_less = False  # than its mana cost, by its own abilities
        self.may_cut_pips = False  # and not only its generic mana
        self.may_buy_flash = False
        self.own_facets: i64 = 0  # of the moves that its own replacements may apply to
        for ability in abilities:
            self._file(ability)

        self.makes_mana = len(self.mana) > 0
        self.needs_tap_for_mana = all(source.cost.tap for source in self.mana)
        self._yields: dict[int, list[Yield]] | None = None
        self.has_plain_mana = True
        self.has_fixed_mana = True  # its ways are always among `all_yields`
        self.has_priced_mana = False
        self.mana_types: i64 = 0
        self.most_mana: i64 = 0
        for source in self.mana:
            self.has_plain_mana = self.has_plain_mana and source.is_plain
            is_priced = source.cost.mana_cost.least > 0 or not source.cost.mana_cost.is_plain
            self.has_priced_mana = self.has_priced_mana or is_priced
            if is_priced or source.fixed is None or source.rider is not None:
                self.has_fixed_mana = False
            self.mana_types |= source.mana_types
            self.most_mana = max(self.most_mana, source.most)
        self.all_yields = _yields_of(self.mana, -1) if self.makes_mana else _NO_YIELDS
        spell = self.spell
        self.is_plain_spell = spell.condition is None and spell.modal is None
        self.is_plain_spell = self.is_plain_spell and not (self.extra_costs or self.own_cost_rules)
        for ability in self.watching:  # on the stack, it may limit its own targets
            self.is_plain_spell = self.is_plain_spell and ability.question != CANT_BE_TARGETED
        self.watches = self.roster_zones & ~(1 << BATTLEFIELD) != 0
        self.roams = self.is_open_to_others or (
            (self.roster_zones | self.action_zones) & ~(1 << BATTLEFIELD) != 0
        )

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
            self.action_zones |= ability.zone_bits
        elif isinstance(ability, Morph):
            self.keyword_names.append(ability.name)
            self.morphs.append(ability)
            self.action_zones |= 1 << HAND
        elif isinstance(ability, ExtraCost):
            self.extra_costs.append(ability)
            if ability.cost.easings:
                self.may_cost_less = self.may_cut_pips = True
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


@final
class Traits(Record):
    """Characteristics. Immutable, except for a draft while the layer system fills it in.

    `cost` is None for an object with no mana cost. Power and toughness leave counters out.
    With `sides` it is one `face` of something that has several.
    """

    def __init__(
        self,
        name: str,
        cost: Cost | None,
        colors: i64,
        types: i64,
        subtypes: tuple[str, ...],
        keywords: i64,
        kit: Kit,
        power: i64,
        toughness: i64,
        loyalty: i64,
    ) -> None:
        self.name = name
        self.cost = cost
        self.colors = colors
        self.types = types
        self._subtypes = subtypes
        self.subtype_bits = subtype_bits(subtypes)
        self.keywords = keywords
        self.kit = kit
        self.power = power
        self.toughness = toughness
        self.loyalty = loyalty
        self.sides: Sides | None = None
        self.face: i64 = frames.USUAL

    @property
    def subtypes(self) -> tuple[str, ...]:
        return self._subtypes

    @subtypes.setter
    def subtypes(self, subtypes: tuple[str, ...]) -> None:
        self._subtypes = subtypes
        self.subtype_bits = subtype_bits(subtypes)

    def copy(self) -> Traits:
        twin = self.alone()
        twin.sides = self.sides
        twin.face = self.face
        return twin

    def alone(self) -> Traits:
        """A copy that has no other face."""
        return Traits(
            self.name,
            self.cost,
            self.colors,
            self.types,
            self.subtypes,
            self.keywords,
            self.kit,
            self.power,
            self.toughness,
            self.loyalty,
        )

    def is_same_as(self, other: Traits) -> bool:
        return self is other or (
            self.power == other.power
            and self.toughness == other.toughness
            and self.keywords == other.keywords
            and self.types == other.types
            and self.colors == other.colors
            and self.subtype_bits == other.subtype_bits
            and self.face == other.face
            and self.name == other.name
            and self.subtypes == other.subtypes
            and (self.kit is other.kit or self.kit.abilities == other.kit.abilities)
        )

    def layout(self) -> i64:
        return frames.SINGLE if self.sides is None else self.sides.layout

    def names(self) -> list[str]:
        """Two for both halves of a split card, and none if it is face down (CR 708.2a, 709.4a)."""
        if frames.HALVES_JOINER in self.name and frames.HALVED >> self.layout() & 1:
            return self.name.split(frames.HALVES_JOINER)
        return [self.name] if self.name else []

    def is_quick(self) -> bool:
        """Whether it can be cast whenever its player has priority (CR 117.1a, 702.8a)."""
        return self.types & INSTANT != 0 or self.keywords & FLASH != 0

    def has_subtype(self, subtype: str) -> bool:
        if subtype in self.subtypes:
            return True
        if not self.keywords & CHANGELING:
            return False
        carriers = carriers_of(subtype)
        return carriers & CREATURE != 0 and carriers & self.types != 0  # CR 702.73a

    def fields(self) -> dict[str, object]:
        return {
            "name": self.name,
            "cost": self.cost,
            "colors": self.colors,
            "types": self.types,
            "subtypes": self.subtypes,
            "keywords": self.keywords,
            "kit": self.kit,
            "power": self.power,
            "toughness": self.toughness,
            "loyalty": self.loyalty,
            "sides": self.sides,
            "face": self.face,
        }


@final
class Sides(Record):
    """Two sets of characteristics in one layout, and each way that an object can show them."""

    def __init__(self, layout: i64, first: Traits, second: Traits) -> None:
        self.layout = layout
        self.first = first
        self.second = second
        shown = [first, first, second]
        if frames.HALVED >> layout & 1:
            whole = _combined(first, second)
            locked = Traits("", None, 0, first.types, first.subtypes, 0, NO_ABILITIES, 0, 0, 0)
            both = _fused(whole, first.kit.spell, second.kit.spell)
            shown = [whole, first, second, both if layout == frames.SPLIT else whole, locked]
        self._shown = [each.alone() for each in shown]
        self.action_zones = first.kit.action_zones | second.kit.action_zones
        self.has_quick_face = first.is_quick() or second.is_quick()
        for face in range(len(shown)):
            self._shown[face].sides = self
            self._shown[face].face = face

    def shown(self, face: i64) -> Traits:
        return self._shown[face]

    def fields(self) -> dict[str, object]:
        return {"layout": self.layout, "first": self.first, "second": self.second}


def _combined(left: Traits, right: Traits) -> Traits:
    """CR 709.4."""
    costs = [half.cost.mana for half in (left, right) if half.cost is not None]
    return Traits(
        left.name + frames.HALVES_JOINER + right.name,
        Cost("".join(costs)) if costs else None,
        left.colors | right.colors,
        left.types | right.types,
        left.subtypes + tuple([each for each in right.subtypes if each not in left.subtypes]),
        left.keywords | right.keywords,
        Kit(left.kit.abilities + right.kit.abilities),
        left.power,
        left.toughness,
        left.loyalty,
    )


def _fused(whole: Traits, left: Spell, right: Spell) -> Traits:
    """The halves are followed in turn, each with its own targets, as modes are (CR 702.102d)."""
    if "fuse" not in whole.kit.keyword_names:
        return whole
    if left.modal is not None or right.modal is not None:
        raise ValueError("a half with fuse cannot be modal")
    halves = tuple([Mode(half.effect, half.targets, half.text) for half in (left, right)])
    others = tuple([each for each in whole.kit.abilities if not isinstance(each, Spell)])
    fused = whole.alone()
    fused.kit = Kit((*others, Spell(modal=Modal(halves, Number(2), Number(2)))))
    return fused


def intrinsic_abilities(subtypes: tuple[str, ...]) -> tuple[Ability, ...]:
    """The mana abilities that basic land types bring (CR 305.6)."""
    return tuple([BASIC_MANA_ABILITIES[name] for name in subtypes if name in BASIC_MANA_ABILITIES])
