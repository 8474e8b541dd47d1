"""The kinds of ability (CR 113.3) and the parts they share: costs, targets, modes and durations."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from apnap.engine.state.easing import Easing
from apnap.engine.state.event import BOOKKEEPING
from apnap.engine.state.inputs import ALTERED, BOARD, EVERY_INPUT, LIFE, NO_INPUTS, UNTRACKED, ZONES
from apnap.engine.state.mana_cost import (
    common_part,
    parse_cost,
    parse_mana,
    times,
    total_of,
    types_in,
)
from apnap.engine.state.sieve import Sieve
from apnap.engine.state.terms import NOBODY, index_of, zone_bits
from apnap.engine.state.words import (
    ANYTHING,
    HURTS,
    NEEDS_DECISION,
    NO_BURDEN,
    NOTHING,
    ONE,
    USES_UP_SOURCE,
    Amount,
    Condition,
    CostPart,
    Effect,
    Filter,
    Number,
    Pattern,
    Rewrite,
    Selector,
    Word,
)

if TYPE_CHECKING:
    from apnap.engine.state.context import Context
    from apnap.engine.state.state import State


@dataclass(eq=False)
class Cost(Word):
    """Mana, the {T} symbol and other things to pay (CR 118).

    `x_mana` lists the only types of mana that may be spent on X, if the card limits them, and
    `least_x` and `most_x` bound X.
    """

    mana: str = ""
    tap: bool = False
    parts: tuple[CostPart, ...] = ()
    x_mana: str = ""
    least_x: int = 0
    most_x: Amount | None = None

    def __post_init__(self) -> None:
        self.mana_cost = parse_cost(self.mana)
        self.x_cost = parse_cost("{" + ("/".join(list(self.x_mana)) or "1") + "}")
        self.easings: list[Easing] = [part for part in self.parts if isinstance(part, Easing)]
        self.snow = self.mana.count("{S}")
        self.is_eased = len(self.easings) > 0 or self.snow > 0  # the solver alone cannot pay it
        self.may_cut_pips = any(each.may_cut_pips() for each in self.easings)
        self.part_list = vec[CostPart](self.parts)
        self.has_x = self.mana_cost.x_count > 0 or self.most_x is not None or self.least_x > 0
        self.is_plain = self.mana_cost.is_plain and not self.parts and not self.has_x
        self.is_plain = self.is_plain and not self.snow
        # A simple cost has at most one part, which needs nothing that mana might.
        self.is_simple = self.mana_cost.is_plain and not self.has_x and not self.is_eased
        for part in self.parts:
            if len(self.parts) > 1 or part.taps_permanents() or part.is_uneven():
                self.is_simple = False
        self.inputs = self.parts_read() | (LIFE if self.mana_cost.may_take_life() else NO_INPUTS)
        if self.snow:
            self.inputs = EVERY_INPUT

    def remembers(self) -> i64:
        return BOOKKEEPING if self.snow else 0


NO_COST: Final = Cost()


@mypyc_attr(allow_interpreted_subclasses=True)
class TargetGroup(Word):
    """What the targets of one word "target" must be together. Any part of such a group is one."""

    def allows(self, state: State, ctx: Context, entities: list[int]) -> bool:
        raise NotImplementedError

    def pins_controllers(self) -> bool:
        return False


@dataclass(eq=False)
class Target(Word):
    """One use of the word "target" (CR 115.1, 601.2c).

    `zones` may also hold `players` and `abilities`. `divide` is an amount shared out among the
    targets as they are chosen (CR 601.2d). `chooser` picks them in the controller's place. With
    `resolves_anyway`, their becoming illegal does not stop the spell or ability (CR 608.2b).
    With `at_random`, nobody chooses them. With `divide_less`, not all need be shared out.
    """

    filter: Filter = ANYTHING
    zones: tuple[str, ...] = ("battlefield",)
    least: Amount = ONE
    most: Amount = ONE
    divide: Amount | None = None
    chooser: Selector | None = None
    together: TargetGroup | None = None
    resolves_anyway: bool = False
    at_random: bool = False
    divide_less: bool = False

    def __post_init__(self) -> None:
        self.zone_bits = zone_bits(self.zones)
        self.sieve = Sieve(self.filter)
        self.inputs = self.filter.reads()
        self.choice_inputs = self.inputs | ALTERED | self.sieve.inputs_in(self.zone_bits)
        self.is_steady = not self.inputs & (ZONES | UNTRACKED)  # while a spell is put on the stack
        self.is_single = is_one(self.least) and is_one(self.most) and self.divide is None
        self.is_single = self.is_single and self.chooser is None and self.together is None
        self.is_single = self.is_single and not self.at_random
        self.choice_inputs |= self.parts_read()


def is_one(amount: Amount) -> bool:
    return isinstance(amount, Number) and amount.number == 1


@dataclass(eq=False)
class Mode(Word):
    """One option of a modal spell or ability, with targets of its own (CR 700.2).

    Choosing it adds `cost` to the spell's (CR 700.2h), and counts as `weight` choices (CR 700.2i).
    """

    effect: Effect
    targets: tuple[Target, ...] = ()
    text: str = field(default="", repr=False)
    cost: Cost | None = None
    weight: int = 1


@dataclass(eq=False)
class Modal(Word):
    """The modes to choose among, how many, and whether one may be repeated (CR 700.2d).

    Each mode after the first costs `escalate` (CR 702.120a). With `unchosen`, a mode must not have
    been chosen for this object `this_turn`, or `ever`. While `at_random` holds, chance picks them.
    Otherwise one `chooser` may pick them, who is noted as `mode chooser` (CR 700.2e).
    """

    modes: tuple[Mode, ...]
    least: Amount = ONE
    most: Amount = ONE
    repeat: bool = False
    escalate: Cost | None = None
    unchosen: str = ""
    at_random: Condition | None = None
    chooser: Selector | None = None

    def __post_init__(self) -> None:
        index_of(self.unchosen, ("", "this_turn", "ever"), "time in which modes are not repeated")
        self.is_priced = self.escalate is not None or any(
            mode.cost is not None for mode in self.modes
        )
        self.offer_inputs = self.least.reads() | self.most.reads()
        if self.unchosen or self.escalate is not None or self.chooser is not None:
            self.offer_inputs = EVERY_INPUT
        for mode in self.modes:
            self.offer_inputs |= i64(NO_INPUTS) if mode.cost is None else mode.cost.inputs
            for target in mode.targets:
                self.offer_inputs |= target.choice_inputs


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(eq=False, kw_only=True)
class Ability(Word):
    """`zones` is where it functions (CR 113.6), and `text` is shown to players and never read."""

    zones: tuple[str, ...] = ("battlefield",)
    condition: Condition | None = None
    text: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        self.zone_bits = zone_bits(self.zones)
        self.question: i64 = NOBODY  # that it answers, if it is a rule change

    def holds(self, state: State, ctx: Context) -> bool:
        condition = self.condition
        return condition is None or condition.holds(state, ctx)


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(eq=False)
class Keyword(Ability):
    """A keyword that stands for other abilities (CR 702.1)."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.abilities = self.stands_for()

    def keyword(self) -> str:
        """Its name in lower case, as other cards refer to it."""
        raise NotImplementedError

    def stands_for(self) -> tuple[Ability, ...]:
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(eq=False, kw_only=True)
class Resolvable(Ability):
    """An ability that resolves: `effect` with its `targets`, then any chosen modes."""

    effect: Effect = NOTHING
    targets: tuple[Target, ...] = ()
    modal: Modal | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        # What decides whether it can be played, besides its cost.
        self.offer_inputs: i64 = NO_INPUTS if self.modal is None else self.modal.offer_inputs
        if self.condition is not None:
            self.offer_inputs |= self.condition.reads() | ALTERED
        self.only_target = self.targets[0] if len(self.targets) == 1 else None
        self.is_unaimed = not self.targets
        for target in self.targets:
            self.offer_inputs |= target.choice_inputs


@dataclass(eq=False)
class Spell(Resolvable):
    """What an instant or sorcery does (CR 113.3a). `condition` limits when it can be cast."""


@dataclass(eq=False)
class Activated(Resolvable):
    """`[Cost]: [Effect]` (CR 602). `condition` limits when it can be activated (CR 602.5).

    `per_turn` and `per_object` cap its activations, if they are not 0. `activators` is who may
    activate it, if not its controller. `name` is the keyword it came from, if any. A `special`
    one is a special action, such as plotting: its effect happens at once, off the stack (CR 116.1).
    """

    cost: Cost = NO_COST
    sorcery_speed: bool = False
    loyalty: bool = False
    per_turn: int = 0
    per_object: int = 0
    activators: Filter | None = None
    name: str = ""
    special: bool = False
    copyable: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        self.is_limited = self.loyalty or self.per_turn > 0 or self.per_object > 0
        self.is_limited = self.is_limited or self.activators is not None
        self.offer_inputs |= EVERY_INPUT if self.is_limited else NO_INPUTS
        self.offer_inputs |= self.cost.inputs
        self.is_unconditional = self.cost.is_plain and self.condition is None
        self.is_unconditional = self.is_unconditional and not (self.is_limited or self.modal)


@mypyc_attr(allow_interpreted_subclasses=True)
class ManaOutput(Word):
    """The mana that an ability or effect adds (CR 106.3)."""

    def alternatives(self, state: State, ctx: Context) -> list[int]:
        """The amounts of mana that the player chooses one of."""
        raise NotImplementedError

    def fixed_alternatives(self) -> list[int] | None:
        """The same, if they never vary."""
        return None

    def types_of_one(self, state: State, ctx: Context) -> i64:
        """If it adds one mana, of types that depend only on the board: those. Otherwise -1."""
        return -1

    def is_piecemeal(self) -> bool:
        """Whether it has too many alternatives to list, so that `choose` must ask for them."""
        return False

    def choose(self, state: State, ctx: Context) -> i64:
        raise NotImplementedError

    def note_choice(self, ctx: Context, mana: i64) -> None:
        """Tell the rest of the ability which alternative was taken."""


@mypyc_attr(allow_interpreted_subclasses=True)
class ManaRewrite(Rewrite):
    """A change to the mana that a permanent is tapped for, which the solver can foresee."""

    def outcomes(self, mana: i64) -> list[int]:
        raise NotImplementedError


@dataclass(eq=False)
class Mana(ManaOutput):
    """One of `options`, each a string such as `G` or `WU`, `amount` times over (CR 106.3)."""

    options: tuple[str, ...]
    amount: Amount = ONE

    def __post_init__(self) -> None:
        self.units = [parse_mana(letters) for letters in self.options]

    def alternatives(self, state: State, ctx: Context) -> list[int]:
        amount = self.amount.value(state, ctx)
        return [times(unit, amount) for unit in self.units] if amount > 0 else []

    def fixed_alternatives(self) -> list[int] | None:
        amount = self.amount
        if isinstance(amount, Number) and amount.number > 0:
            return [times(unit, amount.number) for unit in self.units]
        return None


@dataclass(eq=False)
class SpendOnly(Word):
    """Mana that pays only for matching spells, or for abilities of matching sources (CR 106.6).

    With `other_costs`, it also pays any cost that is neither a spell's nor an activated ability's.
    With `x_costs`, it also pays any cost that has {X} in it. It pays for matching `special` actions
    too, and for whatever has the note `noted`, such as `colorless in cost`.
    """

    spells: Filter | None = None
    abilities: Filter | None = None
    other_costs: bool = False
    x_costs: bool = False
    special: Filter | None = None
    noted: str = ""


@dataclass(eq=False)
class ManaRider(Word):
    """What else is true of some mana (CR 106.6, 106.6a).

    It is kept `until` `end_of_combat` or `end_of_turn`. `effect` is followed for each of it that is
    spent on matching `spells`, with the spell noted as `it`.
    """

    until: str = ""
    effect: Effect | None = None
    spells: Filter = ANYTHING

    def __post_init__(self) -> None:
        index_of(self.until, ("", "end_of_combat", "end_of_turn"), "time until which mana is kept")


@dataclass(eq=False)
class ManaAbility(Ability):
    """An activated mana ability (CR 605.1a). `effect` is whatever it does besides adding mana.

    One that is activated only `as_instant` cannot be used during a payment (CR 602.5e). `name` is
    the keyword it came from, and `per_object` caps its activations if it is not 0.
    """

    cost: Cost
    adds: ManaOutput
    effect: Effect | None = None
    spend_only: SpendOnly | None = None
    per_turn: int = 0
    rider: ManaRider | None = None
    as_instant: bool = False
    per_object: int = 0
    name: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        cost = self.cost
        self.burden: i64 = NO_BURDEN if self.effect is None else HURTS
        for part in cost.parts:
            self.burden = max(self.burden, part.burden())
        is_single_use = cost.tap or self.burden == USES_UP_SOURCE or self.per_turn == 1
        if not is_single_use or cost.mana_cost.x_count or cost.mana_cost.flexible:
            self.burden = NEEDS_DECISION
        if self.as_instant or self.per_object or cost.snow or self.adds.is_piecemeal():
            self.burden = NEEDS_DECISION

        self.fixed = self.adds.fixed_alternatives()
        self.only_taps = (
            cost.tap
            and not cost.mana
            and not cost.parts
            and self.spend_only is None
            and self.per_turn == 0
            and self.rider is None
            and self.burden != NEEDS_DECISION
        )
        # A plain ability is "{T}: Add ..." and no more, so only its source's status can stop it.
        self.is_plain = self.only_taps and self.fixed is not None and self.condition is None
        self.inputs: i64 = NO_INPUTS if self.condition is None else self.condition.reads()
        # A dependable one is plain but for a condition on the board, and does nothing else.
        self.is_dependable = (
            self.only_taps
            and self.fixed is not None
            and self.effect is None
            and not self.inputs & ~BOARD
            and (self.is_plain or not self.name)
        )
        self.use_inputs = self.inputs | cost.inputs  # all that decides whether it can be used
        if self.spend_only is not None:
            self.use_inputs |= self.spend_only.parts_read()
        if self.per_turn or self.per_object:
            self.use_inputs = EVERY_INPUT
        self._sum_up(self.fixed or [])

    def _sum_up(self, alternatives: list[int]) -> None:
        self.mana_types: i64 = 0
        self.most: i64 = 0
        self.most_of_each: i64 = 0  # as an amount of mana
        for mana in alternatives:
            self.mana_types |= types_in(mana)
            self.most = max(self.most, total_of(mana))
            self.most_of_each += mana - common_part(mana, self.most_of_each)
        self.has_choice = len(alternatives) > 1


GROUPINGS: Final[tuple[str, ...]] = ("event", "batch", "card", "other", "player", "unit")


@dataclass(eq=False)
class Triggered(Resolvable):
    """`When [event], [effect]` (CR 603). `condition` is an intervening "if" (CR 603.4).

    Among events that happen together it triggers once for each `event`, once for the whole `batch`
    ("one or more", CR 603.2c), once for each `card`, `other` or `player` in them, or for each
    `unit` of their amounts. An `immediate` ability does not use the stack (CR 605.4a, 610.3).
    `per_turn` caps how often it triggers, together with any others of the same `limit_name`.
    """

    when: Pattern
    once_per: str = "event"
    immediate: bool = False
    per_turn: int = 0
    limit_name: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.grouping = index_of(self.once_per, GROUPINGS, "way to group events")
        self.kinds = self.when.kinds()
        self.facets = self.when.facets()
        self.own_role = self.when.own_role()
        self.looks_back = self.when.looks_back()
        self.minds_foes = self.reads_foes()


@dataclass(eq=False)
class Enchant(Ability):
    """What an Aura can enchant, and so what it targets as a spell (CR 303.4a, 702.5)."""

    target: Target


@dataclass(eq=False)
class CastOption(Ability):
    """Another way to cast the card, from `zones`, perhaps for an alternative cost (CR 118.9).

    The spell is marked with `name`. With `exile_after`, it is exiled whenever it leaves the stack.
    `extra` is paid as well. It does what `spell` says in place of its own text, if that is given.
    `then` is followed as it is put on the stack. An option for the hand serves wherever else the
    card may be cast from, unless it is `only_there`.
    """

    name: str
    cost: Cost | None = None
    as_instant: bool = False
    exile_after: bool = False
    extra: Cost | None = None
    spell: Spell | None = None
    then: Effect | None = None
    only_there: bool = False


@dataclass(eq=False)
class Morph(Ability):
    """The card can be cast face down for {3}, and turned up for `cost` (CR 702.37, 702.168).

    Cast that way it has the abilities in `grants`. Turned up for `cost` it gets `counters` +1/+1
    counters.
    """

    cost: Cost
    name: str = "morph"
    grants: tuple[Ability, ...] = ()
    counters: int = 0


@dataclass(eq=False)
class ExtraCost(Ability):
    """An additional cost of the spell (CR 118.8).

    One that has a `name` is optional, and the spell is marked with how many times it was paid.
    Paying it may give the spell flash timing (CR 601.3c). If it was paid, `then` is followed as the
    spell becomes cast, with the number of times noted as `times`. One of `instead` may be paid in
    place of a cost that has no name.
    """

    cost: Cost
    name: str = ""
    repeatable: bool = False
    instead: tuple[Cost, ...] = ()
    gives_flash: bool = False
    then: Effect | None = None


ENDINGS: Final[tuple[str, ...]] = (
    "never",
    "end_of_turn",
    "end_of_combat",
    "your_next_turn",
    "your_next_upkeep",
    "end_of_your_next_turn",
    "your_next_end_step",
    "next_end_step",
    "end_of_your_next_untap_step",
)
NEVER: Final = 0
END_OF_TURN: Final = 1
END_OF_COMBAT: Final = 2
YOUR_NEXT_TURN: Final = 3
YOUR_NEXT_UPKEEP: Final = 4
END_OF_YOUR_NEXT_TURN: Final = 5
YOUR_NEXT_END_STEP: Final = 6
NEXT_END_STEP: Final = 7
END_OF_YOUR_NEXT_UNTAP: Final = 8


@dataclass(eq=False)
class Duration(Word):
    """How long an effect lasts: `until` a moment, and only `as_long_as` something (CR 611.2)."""

    until: str = "never"
    as_long_as: Condition | None = None

    def __post_init__(self) -> None:
        self.ending = index_of(self.until, ENDINGS, "duration")
        self.inputs: i64 = NO_INPUTS if self.as_long_as is None else self.as_long_as.reads()


FOREVER: Final = Duration()
THIS_TURN: Final = Duration("end_of_turn")
