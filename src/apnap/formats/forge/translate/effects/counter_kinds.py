"""Putting on counters whose number or kind depends on other objects."""

from __future__ import annotations

from apnap.engine.mechanics.changes import Gain
from apnap.engine.mechanics.choosing import ChooseOption
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.establishing import IT, Apply
from apnap.engine.mechanics.filters import Has, Not
from apnap.engine.mechanics.flow import ForEach
from apnap.engine.mechanics.measures import Counters
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.rare.counter_kinds import (
    PutEachKind,
    PutKindFrom,
    PutOnEach,
    PutThoseCounters,
)
from apnap.engine.mechanics.rare.counter_moves import CountersAtOnce
from apnap.engine.mechanics.rare.reckoning import MEASURED, AsSource, Reckoned
from apnap.engine.mechanics.selectors import SOURCE, Every, Noted, Pick, Those
from apnap.engine.state.abilities import Ability, Duration, Mode
from apnap.engine.state.words import ZERO, Effect
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.effects.common import EACH, kind_of_counter, optional
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect, keyword
from apnap.formats.forge.translate.stock import NOTED_IT


@effect.shape("PutCounter")
def _as_many_as_it_has(line: Line) -> Effect | None:
    if not line.has("CounterNumPerDefined"):
        return None
    count = Reckoned(AsSource(line.amount("CounterNumPerDefined"), MEASURED))
    return PutOnEach(kind_of_counter(line.need("CounterType")), count, line.objects())


@effect.shape("PutCounter")
def _the_same_counters(line: Line) -> Effect | None:
    if not line.flag("TriggeredCounterMap"):
        return None
    one_each = line.choice("CounterMapValues", ("1",)) is not None
    by = line.scope.players(line.take("Placer") or "You")
    return optional(line, PutThoseCounters(line.objects(), by, one_each))


@effect.shape("PutCounter")
def _of_a_kind_that_is_there(line: Line) -> Effect | None:
    if line.peek("CounterType") != "ExistingCounter" or not line.has(
        "PutOnEachOther", "PutOnDefined"
    ):
        return None
    line.take("CounterType")
    model = Pick(Every(line.filter("Choices")))
    if line.has("PutOnEachOther"):
        return PutKindFrom(model, Every(line.filter("PutOnEachOther")))
    if not line.flag("OnlyNewKind"):
        line.refuse("PutOnDefined")
    return PutKindFrom(model, line.objects("PutOnDefined"), only_new=True)


@effect.shape("PutCounter")
def _one_and_a_choice(line: Line) -> Effect | None:
    first, _, second = (line.peek("CounterTypes") or "").partition(",")
    if second != "ChosenFromList":
        return None
    line.take("CounterTypes")
    kinds = [kind_of_counter(text) for text in line.need("TypeList").split(",")]
    fixed = PutCounters(kind_of_counter(first), on=EACH)
    options = [
        Mode(CountersAtOnce((fixed, PutCounters(kind, on=EACH))), text=kind) for kind in kinds
    ]
    return ForEach(line.objects(), EACH.name, ChooseOption(tuple(options)))


@effect.shape("PutCounter")
def _of_each_kind_among(line: Line) -> Effect | None:
    if not (line.peek("CounterTypes") or "").startswith("EachType_"):
        return None
    models = Every(line.scope.filter(line.need("CounterTypes").removeprefix("EachType_")))
    if line.has("AltChoiceForEach"):
        return PutEachKind(models, SOURCE, kind_of_counter(line.need("AltChoiceForEach")))
    line.flag("SpecifyCounter")  # the prompt always names the kind
    return PutEachKind(models, Pick(Every(line.scope.filter(line.need("Choices")))))


@effect.shape("PutCounter")
def refuse_shared_keywords(line: Line) -> Effect | None:
    """CR 702.1c: "hexproof from black" would have to become a counter of its own."""
    if line.has("SharedKeywords"):
        line.refuse("SharedKeywords", "counters for the variants of a keyword")
    return None


@effect.shape("PutCounter")
def _decayed_counters(line: Line) -> Effect | None:
    """CR 122.1b. The rules know only the counters of keywords that are a single bit."""
    if line.peek("CounterType") != "Decayed":
        return None
    line.take("CounterType")
    line.unit.limits.append("A decayed counter that is moved to another creature does nothing.")
    bearers, decayed = line.objects(), tuple(keyword.translate(line.scope, "Decayed"))
    has_one = Has(Counters("decayed"), ">", ZERO)
    lasts = Duration(as_long_as=Exists(Those(NOTED_IT, has_one)))
    gain = Gain(abilities=tuple(each for each in decayed if isinstance(each, Ability)))
    putting = PutCounters("decayed", line.amount("CounterNum"), bearers)
    decaying = ForEach(Noted("fresh"), IT, Apply(NOTED_IT, (gain,), lasts))
    return Naming(Those(bearers, Not(has_one)), "fresh", in_sequence(putting, decaying))
