"""How often an ability can trigger, against an opponent who does nothing."""

from dataclasses import dataclass

from apnap.engine.mechanics.amounts import EventAmount
from apnap.engine.mechanics.conditions import AllTrue, Compare
from apnap.engine.mechanics.looking_back import TimesThisTurn
from apnap.engine.mechanics.patterns import DamageEvent, Moves, On, StepBegins, While
from apnap.engine.mechanics.rare.history import FirstTime
from apnap.engine.mechanics.selectors import HostOf, Opponents, You
from apnap.engine.state.abilities import Triggered
from apnap.engine.state.sieve import Sieve
from apnap.engine.state.terms import CREATURE, LAND
from apnap.engine.state.words import Filter, Number, Pattern
from apnap.goldfish.reading.harmless import DEEDS
from apnap.goldfish.reading.matching import is_just, is_the_opponents
from apnap.goldfish.search.gains import FOR_EACH_LAND, FOR_EACH_SPELL

TURNS_A_ROUND = 2
_STRIKES = 2  # CR 702.4b


@dataclass(frozen=True)
class Occasion:
    """With nothing set, it can trigger any number of times."""

    is_never: bool = False
    is_once: bool = False
    is_own_arrival: bool = False
    each_round: int = 0  # of both players' turns
    for_each: int = 0  # FOR_EACH_SPELL or FOR_EACH_LAND
    waits: bool = False  # not in the round in which its source arrives
    # `arrival`, `counter`, `damage`, `draw` or `spells`: how often depends on other cards
    cause: str = ""
    subject: Filter | None = None  # that arrives

    def count_in_all(self) -> int | None:
        return 0 if self.is_never else 1 if self.is_once else None


_NTH_SPELL = Occasion(cause="spells")


def occasion_of(ability: Triggered) -> Occasion:
    occasion = _occasion_of(ability.when)
    if ability.once_per == "unit" and not occasion.is_never:
        occasion = Occasion()
    if ability.per_turn and (occasion == Occasion() or occasion.cause in ("arrival", "draw")):
        return Occasion(each_round=ability.per_turn * TURNS_A_ROUND)
    return occasion


def _occasion_of(when: Pattern) -> Occasion:
    """Extra steps, and coming back from another zone, are wild in themselves."""
    if isinstance(when, While) and _is_nth_spell(when):
        return Occasion(is_never=True) if _occasion_of(when.event).is_never else _NTH_SPELL
    if isinstance(when, (While, FirstTime)):
        return _occasion_of(when.event)
    if isinstance(when, StepBegins):
        is_yours = is_just(when.player, You)
        count = len(when.steps) * (1 if is_yours else TURNS_A_ROUND)
        return Occasion(each_round=count, waits=is_yours and when.steps == ("upkeep",))
    if isinstance(when, Moves) and _is_source(when.card):
        if when.destinations == ("battlefield",):
            return Occasion(is_once=True, is_own_arrival=True)
        return Occasion(is_once=when.origins == ("battlefield",))
    if isinstance(when, Moves) and when.destinations == ("battlefield",):
        if Sieve(when.card).types == LAND:
            return Occasion(for_each=FOR_EACH_LAND)
        return Occasion(cause="arrival", subject=when.card)
    if isinstance(when, DamageEvent) and when.combat and _is_source(when.source):
        return Occasion(each_round=_STRIKES)  # It is never blocked.
    if (
        isinstance(when, DamageEvent)
        and is_just(when.source, HostOf)
        and is_just(when.to, Opponents)
    ):
        return Occasion(cause="damage")
    if isinstance(when, On) and when.events == ("counter",):
        return Occasion(cause="counter")
    if isinstance(when, On):
        is_theirs = is_just(when.player, Opponents) or is_the_opponents(when.card)
        if (is_theirs and DEEDS.issuperset(when.events)) or when.events == ("block",):
            return Occasion(is_never=True)
        if is_theirs and when.events == ("draw",):
            return Occasion(cause="draw")
        if _is_source(when.card) and when.events == ("cast",):
            return Occasion(is_once=True)
        if _is_source(when.card) and when.events == ("attack",):
            return Occasion(each_round=1)
        return Occasion(for_each=FOR_EACH_SPELL if when.events == ("cast",) else 0)
    return Occasion()


def is_own_death(ability: Triggered) -> bool:
    dead = _dying_in(ability.when)
    return dead is not None and _is_source(dead)


def follows_a_death(ability: Triggered) -> bool:
    """Whether it does nothing until a creature has died."""
    dead = _dying_in(ability.when)
    match ability.condition:
        case Compare(left=TimesThisTurn(event=event), relation=">=", right=Number(number=1)):
            dead = _dying_in(event) or dead
    return dead is not None and Sieve(dead).types == CREATURE


def _dying_in(when: Pattern) -> Filter | None:
    match when:
        case Moves(card=card, origins=("battlefield",), destinations=("graveyard",)):
            return card
    return None


def _is_nth_spell(when: While) -> bool:
    event, test = when.event, when.condition
    if not (isinstance(event, On) and event.events == ("cast",) and isinstance(test, Compare)):
        return False
    is_counted = isinstance(test.left, EventAmount) and isinstance(test.right, Number)
    return is_counted and test.relation == "="


def chapter_of(ability: Triggered) -> int:
    """Its number, if it is a chapter ability (CR 714.2b), or 0."""
    match ability.when:
        case While(
            event=On(events=("add_counters",), label="lore", card=card),
            condition=AllTrue(
                conditions=(
                    Compare(relation="<"),
                    Compare(relation=">=", right=Number(number=number)),
                    *_,
                )
            ),
        ) if _is_source(card):
            return number
    return 0


def _is_source(wanted: Filter) -> bool:
    return Sieve(wanted).is_of_source
