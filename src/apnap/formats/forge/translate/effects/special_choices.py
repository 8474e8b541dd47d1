"""Choices that a script spreads over several lines, or that it makes in a roundabout way."""

import functools
import itertools
import re

from apnap.engine.mechanics.amounts import Arithmetic, Count, NotedNumber, X
from apnap.engine.mechanics.changes import SetColors
from apnap.engine.mechanics.choosing import ChooseOption, ChooseWord
from apnap.engine.mechanics.conditions import AnyTrue, Depending, Exists, Untrue
from apnap.engine.mechanics.cost_parts import PayByDoing, PayWith
from apnap.engine.mechanics.cost_rules import CostChange
from apnap.engine.mechanics.drawing import Discard
from apnap.engine.mechanics.filters import Among, InZone, IsColor, IsType, Not, OwnedBy, Provided
from apnap.engine.mechanics.flow import ForEach, If, MayPay, Repeat, Sequence
from apnap.engine.mechanics.naming import HasNote, Naming
from apnap.engine.mechanics.noting import Forget, Note, NoteNumber
from apnap.engine.mechanics.rare.attempts import OnlyIf
from apnap.engine.mechanics.rare.card_naming import ChooseName
from apnap.engine.mechanics.rare.casting_later import CastCopyOf
from apnap.engine.mechanics.rare.changes import ColorsOfChoice
from apnap.engine.mechanics.rare.choosing import WasChosen
from apnap.engine.mechanics.rare.lockstep import ForEachAtOnce, MovesAtOnce
from apnap.engine.mechanics.rare.secrets import RevealSecret
from apnap.engine.mechanics.relations import HasChosen
from apnap.engine.mechanics.selectors import EACH_PLAYER, Every, Noted, Pick, Those
from apnap.engine.mechanics.tapping import Tap, Untap
from apnap.engine.mechanics.zone_changes import CanBeSacrificed, Move, Sacrifice
from apnap.engine.state.abilities import Ability, Cost, Mode
from apnap.engine.state.terms import COLOR_NAMES
from apnap.engine.state.words import (
    ANYTHING,
    ONE,
    ZERO,
    Amount,
    Condition,
    CostPart,
    Effect,
    Filter,
    Selector,
    Word,
)
from apnap.formats.forge.translate.chain import PAID_ANY, next_step, rest_of_chain
from apnap.formats.forge.translate.changing import is_overruled
from apnap.formats.forge.translate.compose import all_of, any_of, in_sequence, rewritten
from apnap.formats.forge.translate.effects.common import (
    ANY_NUMBER,
    EACH,
    every_permanent,
    untargeted_chain,
)
from apnap.formats.forge.translate.effects.flow import each_remembered
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import cost_part, count, effect, object_property, static
from apnap.formats.forge.translate.scope import Scope

_PICKED = Noted("given up")
_PAIRS = {
    f"{one} and {other}": (one, other) for one, other in itertools.combinations(COLOR_NAMES, 2)
}


def _is_one_of_two_chosen(color: str) -> Condition:
    return AnyTrue(tuple(WasChosen(name) for name, pair in _PAIRS.items() if color in pair))


@effect.shape("ChooseColor")
def _several_colors(line: Line) -> Effect | None:
    if not line.has("OrColors", "TwoColors") or line.has("UpTo"):
        return None
    line.choice("Defined", ("You",))
    if line.flag("TwoColors"):
        return ChooseWord("word", tuple(_PAIRS))
    line.flag("OrColors")

    def chosen_as_it_begins(word: Word) -> Word:
        is_chosen = isinstance(word, SetColors) and repr(word) == repr(SetColors(chosen=True))
        return ColorsOfChoice() if is_chosen else word

    return rewritten(rest_of_chain(line), chosen_as_it_begins)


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
    return functools.reduce(lambda left, right: Arithmetic(left, "+", right), each_color, ZERO)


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


@effect.shape("ChooseType")
def _land_or_nonland(line: Line) -> Effect | None:
    if line.peek("ValidTypes") != "Land,Nonland":
        return None
    if is_overruled(line, "guesses") and line.peek("Defined") == "You":
        line.refuse("ValidTypes", "for another to guess")
    line.expect(Type="Card", ValidTypes="Land,Nonland")
    rest, land = rest_of_chain(line), IsType(("land",))

    def option(kind: Filter, text: str) -> Mode:
        return Mode(
            rewritten(rest, lambda word: kind if isinstance(word, HasChosen) else word), text=text
        )

    return ChooseOption((option(land, "Land"), option(Not(land), "Nonland")), line.players())


@effect("ChooseDirection")
def _choose_direction(line: Line) -> Effect:
    return ChooseWord("word", ("left", "right"))


@cost_part(r"RevealChosen<(?:Player|Type/[a-z ]+)>")
def _reveal_secret(scope: Scope) -> CostPart:
    return PayByDoing(RevealSecret())


@effect.shape("ChooseNumber")
def _any_amount_of_mana(line: Line) -> Effect | None:
    """It is paid here, and the step that the script pays it in happens if it was."""
    if (
        line.has("Max")
        or not line.has("ChooseAnyNumber")
        or not says(line, r"pay (any amount of mana|\{X\})")
    ):
        return None
    line.flag("ChooseAnyNumber")
    payer, paid = line.players(), NotedNumber("mana paid")
    line.scope.amounts_named |= {"Count$ChosenNumber": paid, PAID_ANY: paid}
    line.scope.players_named[PAID_ANY] = payer
    notes = in_sequence(NoteNumber(X(), paid.name), NoteNumber(ONE, PAID_ANY))
    none = in_sequence(NoteNumber(ZERO, paid.name), NoteNumber(ZERO, PAID_ANY))
    is_compulsory = not says(line, r"\bmay\b")  # they can still pay nothing
    return MayPay(Cost("{X}"), payer, notes, none, chooses_x=True, compulsory=is_compulsory)


@effect.shape("NameCard")
def _a_copy_of_one(line: Line) -> Effect | None:
    """One of some listed cards is named, and a copy of it is cast (CR 707.12)."""
    if not line.has("ChooseFromList"):
        return None
    line.choice("Defined", ("You",))
    cards = [line.unit.load_card(name.strip()) for name in line.need("ChooseFromList").split(",")]
    with next_step(line, "Play") as play:
        play.expect(CopyFromChosenName="True")
        is_free, is_optional = play.flag("WithoutManaCost"), play.flag("Optional")
    is_once, options = line.flag("ExcludeChosen"), []
    for card in cards:
        casting: Effect = CastCopyOf(card, is_free, is_optional)
        if is_once:
            note = f"noted {card.name}"
            casting = OnlyIf(
                Untrue(HasNote(note, True)), in_sequence(NoteNumber(ONE, note, True), casting)
            )
        options.append(Mode(casting, text=card.name))
    return ChooseOption(tuple(options), at_random=line.flag("AtRandom"))


@effect.shape("NameCard")
def _each_names_their_own(line: Line) -> Effect | None:
    if line.peek("Defined") != "Player" or "NamedByRememberedPlayer" not in str(
        line.unit.face.svars
    ):
        return None
    line.take("Defined")
    memory = line.scope.remembered
    with next_step(line, "RepeatEach") as loop:
        loop.expect(RepeatPlayers="Player")
        body = untargeted_chain(loop, loop.need("RepeatSubAbility"))
    return ForEachAtOnce(
        EACH_PLAYER, memory.name, in_sequence(ChooseName(player=memory.read()), body)
    )


object_property.constants({"NamedByRememberedPlayer": HasChosen("name")})


@effect.shape("GenericChoice")
def _discard_or_sacrifice(line: Line) -> Effect | None:
    """Either payment has the same outcome, so it is one choice of what to give up, if anything."""
    names = (line.peek("Choices") or "").split(",")
    texts = [line.unit.face.svars.get(name, "") for name in names]
    costs_paid = sorted(
        cost for text in texts for cost in re.findall(r"UnlessCost\$ (\w+)<1/", text)
    )
    if costs_paid != ["Discard", "Sac"] or len(names) != len(costs_paid):
        return None
    is_gathered = line.flag("DamageMap")
    if not (
        is_gathered
        or "SubAbility" in texts[0]
        or (not line.has("TempRemember") and line.has("FallbackAbility"))
    ):
        return None
    line.take("Choices")
    players, memory = line.players(), line.scope.remembered

    def giving_up(who: Selector) -> Effect:
        return _one_toll(line, [untargeted_chain(line, name) for name in names], who)

    if line.choice("TempRemember", ("Chooser",)) is None:
        if line.has("FallbackAbility"):  # for when neither can be paid, which is no special case
            untargeted_chain(line, line.need("FallbackAbility"))
        return giving_up(players)
    return each_remembered(
        line,
        players,
        lambda: giving_up(memory.read()),
        lambda loop: ForEachAtOnce(loop.of, loop.name, loop.effect),
    )


def _one_toll(line: Line, options: list[Effect], who: Selector) -> Effect:
    outcomes, wanted = {}, []
    for option in options:
        toll, *more = option.effects if isinstance(option, Sequence) else (option,)
        if (
            not isinstance(toll, MayPay)
            or repr(toll.player) != repr(who)
            or (more and not says(line, r"if you do, [^.]* and "))
        ):
            line.refuse("Choices", "with a cost")
        part = toll.cost.parts[0]
        if not isinstance(part, PayWith) or part.filter is None:
            line.refuse("Choices", "with a cost")
        is_able = CanBeSacrificed() if part.action == "sacrifice" else ANYTHING
        wanted.append(all_of(InZone((part.zone,)), part.filter, is_able))
        outcome = in_sequence(toll.then, *more), toll.otherwise
        outcomes[repr(outcome)] = outcome
    if len(outcomes) > 1:
        line.refuse("Choices", "with a cost")
    then, otherwise = outcomes.popitem()[1]
    pool = Every(zones=("battlefield", "hand"))
    pick = Pick(pool, any_of(*wanted), ONE, True, who, True, openly=False, purpose="give_up")
    paying = in_sequence(Sacrifice(_PICKED, who), Discard(_PICKED), then)
    return Naming(pick, _PICKED.name, If(Exists(_PICKED), paying, otherwise))


@effect("TaporUntapAll")
def _tap_or_untap_all(line: Line) -> Effect:
    what = every_permanent(line)
    options = [Mode(Repeat(ONE, deed(what)), text=deed.__name__) for deed in (Tap, Untap)]
    return ChooseOption(tuple(options))


def _top_or_bottom(permanents: Selector) -> Effect:
    """Each owner says which go on the bottom, and then all of them move at once."""
    below = Noted("for the bottom")
    pick = Pick(
        Those(permanents, OwnedBy(EACH)), ANYTHING, ANY_NUMBER, True, EACH, purpose="bottom"
    )
    moves = (
        Move(Those(permanents, Not(Among(below))), "library", ("battlefield",)),
        Move(below, "library", ("battlefield",), bottom=True),
    )
    return in_sequence(
        ForEach(EACH_PLAYER, EACH.name, Note(pick, below.name)),
        MovesAtOnce(moves),
        Forget(below.name),
    )


@effect.shape("RepeatEach")
def _each_on_top_or_bottom(line: Line) -> Effect | None:
    name = line.peek("RepeatSubAbility") or ""
    if "AlternativeDecider$ RememberedOwner" not in line.unit.face.svars.get(name, ""):
        return None
    with line.unit.svar(line.need("RepeatSubAbility")) as text:
        step = Line(line.scope, text)
        step.expect(Defined="Remembered", Origin="Battlefield", Destination="Library")
        step.expect(DestinationAlternative="Library", LibraryPositionAlternative="-1")
        step.expect(AlternativeDecider="RememberedOwner")
        step.finish()
    return _top_or_bottom(line.scope.objects(line.need("DefinedCards")))
