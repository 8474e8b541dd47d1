"""Choosing colours, and what goes by two of them."""

import itertools

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.changes import SetColors
from apnap.engine.mechanics.choosing import ChooseWord
from apnap.engine.mechanics.conditions import AnyTrue, Depending
from apnap.engine.mechanics.cost_rules import CostChange
from apnap.engine.mechanics.filters import IsColor, Provided
from apnap.engine.mechanics.rare.changes import ColorsOfChoice
from apnap.engine.mechanics.rare.choosing import WasChosen
from apnap.engine.mechanics.rare.rewording import rewritten
from apnap.engine.mechanics.selectors import Those
from apnap.engine.state.abilities import Ability
from apnap.engine.state.terms import COLOR_NAMES
from apnap.engine.state.words import ONE, ZERO, Amount, Condition, Effect, Filter, Word
from apnap.formats.forge.translate.chain import rest_of_chain
from apnap.formats.forge.translate.compose import all_of, any_of, equal, sum_of
from apnap.formats.forge.translate.effects.common import one_player
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import count, effect, object_property, static
from apnap.formats.forge.translate.scope import Scope

_PAIRS = {
    f"{one} and {other}": (one, other) for one, other in itertools.combinations(COLOR_NAMES, 2)
}


@effect("ChooseColor")
def _choose_color(line: Line) -> Effect:
    allowed = [name.lower() for name in line.listed("Choices", ",")]
    excluded = [name.lower() for name in line.listed("Exclude", ",")]
    if not set(excluded) <= set(COLOR_NAMES):
        line.refuse("Exclude")
    options = tuple(name for name in allowed or COLOR_NAMES if name not in excluded)
    return ChooseWord(
        "color", () if options == COLOR_NAMES else options, one_player(line), line.flag("Random")
    )


@effect.shape("ChooseColor")
def _several_colors(line: Line) -> Effect | None:
    if not line.has("OrColors", "TwoColors") or line.has("UpTo"):
        return None
    line.choice("Defined", ("You",))
    if line.flag("TwoColors"):
        return ChooseWord("word", tuple(_PAIRS))
    line.flag("OrColors")

    def chosen_as_it_begins(word: Word) -> Word:
        is_chosen = isinstance(word, SetColors) and equal(word, SetColors(chosen=True))
        return ColorsOfChoice() if is_chosen else word

    return rewritten(rest_of_chain(line), chosen_as_it_begins)


def _is_one_of_two_chosen(color: str) -> Condition:
    return AnyTrue(tuple(WasChosen(name) for name, pair in _PAIRS.items() if color in pair))


@object_property(r"AnyChosenColor")
def _is_either_color(scope: Scope) -> Filter | None:
    if "TwoColors$" not in str(scope.unit.face.svars):
        return None
    return any_of(
        *[all_of(IsColor((each,)), Provided(_is_one_of_two_chosen(each))) for each in COLOR_NAMES]
    )


@count(r"Count\$HasNumChosenColors\.(TriggeredCard)")
def _chosen_colors_of(scope: Scope, name: str) -> Amount:
    each_color = [
        Depending(
            _is_one_of_two_chosen(each), Count(Those(scope.objects(name), IsColor((each,)))), ZERO
        )
        for each in COLOR_NAMES
    ]
    return sum_of([ZERO, *each_color])


@static.shape("ReduceCost")
def _less_for_each_chosen_color(line: Line) -> list[Ability] | None:
    name = line.peek("Amount") or ""
    if line.unit.face.svars.get(name) != "Count$HasNumChosenColors.OriginalHost":
        return None
    line.unit.used_svars.add(line.need("Amount"))
    line.expect(Type="Spell", Relative="True")
    spells, player = line.filter("ValidCard"), line.player_filter("Activator")
    return [
        CostChange(
            ONE,
            all_of(spells, IsColor((each,))),
            player,
            condition=_is_one_of_two_chosen(each),
            text=line.text("Description"),
        )
        for each in COLOR_NAMES
    ]
