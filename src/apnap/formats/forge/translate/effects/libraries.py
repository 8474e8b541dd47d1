"""Effects on the top cards of a library."""

import itertools
from dataclasses import replace

from apnap.engine.mechanics.amounts import Arithmetic, EventAmount
from apnap.engine.mechanics.choosing import Choose
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.drawing import (
    LookAt,
    Mill,
    Reveal,
    RevealedUntil,
    Scry,
    Shuffle,
    Surveil,
)
from apnap.engine.mechanics.filters import Among, Has, IsColor, Not
from apnap.engine.mechanics.flow import If, May
from apnap.engine.mechanics.measures import MANA_VALUE, ColorCount
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.noting import Note
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.rare.card_order import BottomOfLibrary, RearrangeGraveyard
from apnap.engine.mechanics.rewrites import AmountInstead, Instead, Modify
from apnap.engine.mechanics.selectors import YOU, Noted, Pick, Those, TopOfLibrary
from apnap.engine.mechanics.zone_changes import Move, WithCounters
from apnap.engine.state.abilities import Ability, is_one
from apnap.engine.state.statics import Replacement
from apnap.engine.state.terms import COLOR_NAMES
from apnap.engine.state.words import ANYTHING, NOTHING, ZERO, Effect, Filter, Number, Selector
from apnap.formats.forge.translate import changing
from apnap.formats.forge.translate.compose import all_of, in_sequence, together
from apnap.formats.forge.translate.effects.common import (
    ANY_NUMBER,
    each_may,
    for_each_player,
    is_optional,
    kind_of_counter,
    limits_on_group,
    optional,
    read_arrival,
    recording,
    with_chooser,
)
from apnap.formats.forge.translate.effects.moves import (
    as_it_arrives,
    at_position,
    destination,
    new_controller,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.references.defined import CHOSEN_PLAYER
from apnap.formats.forge.translate.registry import effect, replacement, static, trigger
from apnap.formats.forge.translate.replacements.moves import replacing_effect
from apnap.formats.forge.translate.statics.common import placed
from apnap.formats.forge.translate.triggering import Watch

_SEEN = Noted("seen")
_PICKED = Noted("picked")
_REST = Those(_SEEN, Not(Among(_PICKED)))
_PUT_IN_LATER = r"from among them onto the battlefield"
_LIBRARY = ("library",)


@effect("Mill")
def _mill(line: Line) -> Effect:
    count = line.amount("NumCards")
    milling = each_may(line, line.flag("Optional"), line.players(), lambda who: Mill(count, who))
    return recording(line, milling, "RememberMilled")


@effect("Scry")
def _scry(line: Line) -> Effect:
    count = line.amount("ScryNum")
    return each_may(line, line.flag("Optional"), line.players(), lambda who: Scry(count, who))


@effect("Surveil")
def _surveil(line: Line) -> Effect:
    surveil = Surveil(line.amount("Amount"), line.players())
    if line.flag("RememberKept"):
        return in_sequence(
            replace(surveil, kept_as="kept"), line.scope.remembered.add(Noted("kept"))
        )
    return line.remembering(surveil, "RememberMoved")


@effect("Shuffle")
def _shuffle(line: Line) -> Effect:
    return optional(line, Shuffle(line.players()))


@effect("RearrangeTopOfLibrary")
def _rearrange(line: Line) -> Effect:
    count, may_shuffle = line.amount("NumCards"), line.flag("MayShuffle")
    arranger = line.scope.players(line.take("RearrangePlayer") or "You")

    def rearranging(who: Selector) -> Effect:
        top = TopOfLibrary(who, count)
        shuffle = May(Shuffle(who)) if may_shuffle else NOTHING
        return in_sequence(LookAt(top, arranger), Move(top, "library", arranger=arranger), shuffle)

    return for_each_player(line, line.players(), rearranging)


@effect("PeekAndReveal")
def _peek_and_reveal(line: Line) -> Effect:
    top = TopOfLibrary(line.players(), line.amount("PeekAmount"))
    line.flag("Reveal")  # they are, unless it says otherwise
    peek = NOTHING if line.flag("NoPeek") else LookAt(top)
    if line.flag("NoReveal"):
        if peek is NOTHING and line.flag("RememberPeeked"):  # singled out, unseen, for what follows
            return line.scope.remembered.add(top)
        return line.remembering(peek, "RememberPeeked")
    shown = Those(top, line.filter("RevealValid")) if line.has("RevealValid") else top
    reveal = recording(line, Reveal(shown), "RememberRevealed", imprint="ImprintRevealed")
    return in_sequence(peek, May(reveal) if line.flag("RevealOptional") else reveal)


@effect("Dig")
def _dig(line: Line) -> Effect:
    players, depth = line.players(), line.amount("DigNum")
    move = Move(
        _PICKED,
        destination(line, "DestinationZone", "Hand"),
        _LIBRARY,
        new_controller(line),
        read_arrival(line, "Tapped", "Attacking"),
        face_down=line.flag("ExileFaceDown"),
    )
    move = as_it_arrives(line, at_position(line, move, "LibraryPosition", "-1"))
    is_revealed = line.choice("Reveal", ("True", "False")) == "True"
    if is_revealed and says(line, "look at the top"):  # some scripts show what is only looked at
        is_revealed = says(line, r"reveals? (the top|them|those cards|it\b|that card)")
    elif line.has("WithDifferentPowers") and says(line, "reveal the top"):
        is_revealed = True
    wanted = all_of(line.filter("ChangeValid"), limits_on_group(line))
    if move.to == "exile" and (counters := _counters_in_exile(line)):
        move = replace(move, arrival=replace(move.arrival, counters=counters))
    takes_the_one = is_one(depth) and line.peek("ChangeNum") in (None, "1")
    takes_the_one = takes_the_one and not line.has(
        "Optional", "LibraryPosition2", "DestinationZone2"
    )
    if wanted is ANYTHING and (
        line.peek("ChangeNum") == "All" or (takes_the_one and not says(line, "bottom|shuffle"))
    ):
        line.take("ChangeNum")
        cards = (BottomOfLibrary if line.flag("FromBottom") else TopOfLibrary)(players, depth)
        taking = _take_all(line, replace(move, what=cards), is_revealed, takes_the_one)
        if not is_optional(line):
            return taking
        return May(taking, players if says(line, "its controller may exile") else YOU)
    is_unseen = line.has("RandomChange") and line.flag("NoLooking")

    if line.has("NoLooking") and says(line, "look at the top"):
        line.flag("NoLooking")

    def digging(chooser: Selector) -> Effect:
        sorting = _sort_out(
            line, replace(move, arranger=chooser), wanted, is_revealed or line.has("RevealOptional")
        )
        shown: Effect = Reveal(_SEEN) if is_revealed else LookAt(_SEEN, chooser)
        is_offered = line.flag("RevealOptional")
        shown = NOTHING if is_unseen else Reveal(_SEEN) if is_offered else shown
        whole = in_sequence(line.remembering(shown, "RememberRevealed"), sorting)
        whole = May(whole, chooser) if is_offered else whole
        if line.flag("SetChosenPlayer"):
            whole = in_sequence(Choose(chooser, CHOSEN_PLAYER.name), whole)
        return for_each_player(
            line, players, lambda who: Naming(TopOfLibrary(who, depth), _SEEN.name, whole)
        )

    if not line.has("Choser") and players is not YOU and says(line, r"(player|opponent) looks"):
        line.refuse("Defined", "a player who looks")
    return with_chooser(line, line.take("Choser") or "You", digging)


def _counters_in_exile(line: Line) -> tuple[WithCounters, ...]:
    kinds = changing.names(line, "ExileWithCounters")
    return tuple(WithCounters(kind_of_counter(kind)) for kind in kinds)


def _take_all(line: Line, move: Move, is_revealed: bool, is_single: bool) -> Effect:
    line.flag("NoReveal")  # nothing is shown unless `Reveal` says so
    line.flag("NoLooking")
    line.flag("SkipReorder")  # nothing is left
    if line.flag("RestRandomOrder") or line.flag("RandomOrder"):
        move = replace(move, order="random")
    shown: Effect = Reveal(move.what) if is_revealed else NOTHING
    shown = (
        recording(line, shown, "RememberRevealed", imprint="ImprintRevealed")
        if is_revealed and line.has("RememberRevealed", "ImprintRevealed")
        else shown
    )
    if is_single and move.to == "library" and not move.bottom and repr(move.depth) == repr(ZERO):
        return shown if is_revealed else LookAt(move.what)  # it stays where it is
    if move.face_down and (
        line.flag("WithMayLook") or (is_single and says(line, "and look at it"))
    ):
        shown = LookAt(move.what)
    elif move.face_down and line.has("ForceReveal"):
        line.choice("DefinedExiler", (line.peek("ForceReveal") or "",))
        shown = LookAt(move.what, line.scope.players(line.need("ForceReveal")))
    return in_sequence(shown, recording(line, move, "RememberChanged"))


def _sort_out(line: Line, move: Move, wanted: Filter, is_revealed: bool) -> Effect:
    """Some of the cards that were seen go one way, and the rest another."""
    chooser = move.arranger or YOU
    text = line.take("ChangeNum") or "1"
    picked: Selector = Those(_SEEN, wanted)
    if line.flag("ForEachColorPair"):
        pairs = itertools.combinations(COLOR_NAMES, 2)
        is_two = Has(ColorCount(), "=", Number(2))
        kinds = [all_of(IsColor((one,)), IsColor((other,)), is_two) for one, other in pairs]
        picked = together(*[Pick(_SEEN, kind, chooser=chooser) for kind in kinds])
    elif text != "All":
        count = ANY_NUMBER if text == "Any" else line.scope.amount(text)
        up_to = line.flag("Optional") or text == "Any"
        at_random = line.flag("RandomChange")
        line.flag("Mandatory")
        picked = Pick(
            _SEEN, wanted, count, up_to, chooser, False, at_random, wanted is not ANYTHING
        )
    elif line.flag("Optional") and says(line, "may put"):
        picked = Pick(_SEEN, wanted, ANY_NUMBER, True, chooser)
    is_secret = move.to in ("hand", "library") or move.face_down
    if move.to == "library" and line.has("RememberChanged") and says(line, _PUT_IN_LATER):
        is_secret = False  # the script sets it aside first
    shows_picked = line.flag("ForceRevealToController") or (wanted is not ANYTHING and is_secret)
    shows_picked = shows_picked and not is_revealed and says(line, "reveal")
    is_unchosen = text == "0" or (isinstance(picked, Pick) and picked.at_random)
    if wanted is not ANYTHING and is_secret and not (shows_picked or is_revealed or is_unchosen):
        line.refuse("ChangeValid", "a kind of card that stays hidden")
    line.flag("NoReveal")
    if move.face_down:
        line.flag("WithMayLook")  # whoever picked it has seen it

    order = "random" if line.flag("RestRandomOrder") else "chosen"
    rest = Move(
        _REST,
        destination(line, "DestinationZone2", "Library"),
        _LIBRARY,
        order=order,
        arranger=chooser,
    )
    if rest.to == "exile" and (counters := _counters_in_exile(line)):
        rest = replace(rest, arrival=replace(rest.arrival, counters=counters))
    rest = at_position(line, rest, "LibraryPosition2", "0" if line.has("RevealOptional") else "-1")
    if rest.bottom and not says(line, "bottom|shuffle"):
        line.refuse("LibraryPosition2", "a bottom that the card does not mention")
    is_moot = not rest.bottom or not says(line, "bottom")  # or else it is about to be shuffled
    stays = rest.to == "library" and is_moot and line.flag("SkipReorder")
    if rest.to != "library" or rest.is_random:
        line.flag("SkipReorder")  # there is no order to choose
    leaving: Effect = May(rest, chooser) if line.flag("DestZone2Optional") else rest
    if line.choice("RememberMovedToZone", ("2",)):
        leaving = line.scope.remembered.add_results(leaving)
    steps = in_sequence(
        Reveal(_PICKED) if shows_picked else NOTHING,
        recording(line, move, "RememberChanged"),
        NOTHING if stays else leaving,
    )
    return Naming(picked, _PICKED.name, steps)


@effect("DigUntil")
def _dig_until(line: Line) -> Effect:
    if line.has("MinTotalCMC"):
        return _exile_until_total(line)
    players, wanted, count = line.players(), line.filter("Valid"), line.amount("Amount")
    line.flag("Reveal")  # they always are
    shuffles_if_none = line.has("ShuffleCondition")
    if shuffles_if_none:
        line.expect(Shuffle="True", ShuffleCondition="NoneFound")
        line.expect(NoneFoundDestination="Library", NoneFoundLibraryPosition="0")
    shuffles = line.flag("Shuffle")
    most = line.amount("MaxRevealed") if line.has("MaxRevealed") else None
    steps = [line.scope.remembered.clear()] if line.flag("ForgetOtherRemembered") else []
    steps += [
        memory.add(_PICKED)
        for memory, key in (
            (line.scope.remembered, "RememberFound"),
            (line.scope.imprinted, "ImprintFound"),
        )
        if line.flag(key)
    ]
    rest: Selector = _SEEN
    if line.has("FoundDestination"):
        arrival = read_arrival(line, "Tapped", "Attacking")
        found = Move(
            _PICKED, destination(line, "FoundDestination"), _LIBRARY, new_controller(line), arrival
        )
        found = at_position(line, found, "FoundLibraryPosition")
        steps.append(NOTHING if line.flag("NoMoveFound") else found)
        if line.has("OptionalNoDestination"):
            steps.append(
                Move(Those(_SEEN, wanted), destination(line, "OptionalNoDestination"), _LIBRARY)
            )
        rest = _REST
    for memory, key in (
        (line.scope.remembered, "RememberRevealed"),
        (line.scope.imprinted, "ImprintRevealed"),
    ):
        if line.flag(key):
            steps.append(
                memory.add(_SEEN if says(line, "put the exiled cards on the bottom") else rest)
            )
    if line.flag("NoMoveRevealed"):
        line.flag("RevealRandomOrder")  # the step that moves them says so too
    else:
        order = "random" if line.flag("RevealRandomOrder") or shuffles else "chosen"
        others = Move(rest, destination(line, "RevealedDestination"), _LIBRARY, order=order)
        steps.append(at_position(line, others, "RevealedLibraryPosition"))

    def digging(who: Selector) -> Effect:
        found: Selector = Those(_SEEN, wanted)
        if line.flag("OptionalFoundMove"):
            found = Pick(_SEEN, wanted, ANY_NUMBER, True, who)
        moving: Effect = Naming(found, _PICKED.name, in_sequence(*steps))
        if shuffles_if_none:
            moving = If(Exists(found), moving, Shuffle(who))
        if says(line, "those players put the exiled cards"):  # and only they shuffle
            moving = in_sequence(moving, Note(who, "revealers"))
            line.scope.players_named["ParentTargetedController"] = Noted("revealers")
        whole = Naming(RevealedUntil(wanted, count, who, most=most), _SEEN.name, moving)
        return in_sequence(whole, Shuffle(who) if shuffles else NOTHING)

    if line.flag("Optional"):
        return each_may(line, True, players, digging)
    return for_each_player(line, players, digging)


def _exile_until_total(line: Line) -> Effect:
    for key in ("FoundDestination", "RevealedDestination"):
        line.choice(key, ("Exile",))
    line.choice("Valid", ("Card",))
    cards = RevealedUntil(ANYTHING, line.amount("MinTotalCMC"), line.players(), MANA_VALUE)
    return line.remembering(Move(cards, "exile", _LIBRARY), "RememberRevealed")


@effect("ReorderZone")
def _reorder(line: Line) -> Effect:
    line.expect(Zone="Graveyard", Defined="You")
    return RearrangeGraveyard(line.flag("Random"))


@trigger.shape("Scry")
def _scries_to_the_bottom(line: Line) -> Watch | None:
    if not line.flag("ToBottom"):
        return None
    line.scope.amounts_named["TriggerCount$ScryBottom"] = EventAmount()
    return Watch(On(("action",), player=line.player_filter("ValidPlayer"), label="scry_bottom"))


@replacement("Scry", "Learn")
def _in_place_of_an_action(line: Line) -> list[Ability]:
    line.scope.amounts_named["ReplaceCount$Num"] = EventAmount()
    line.scope.effects_named["ReplaceEffect"] = _another_number
    pattern = On(("action",), player=line.player_filter("ValidPlayer"), label=line.name.lower())
    does = replacing_effect(line.scope, line.need("ReplaceWith"))
    instead = Modify(does) if isinstance(does, AmountInstead) else Instead(does)
    return placed(line, [Replacement(pattern, instead, optional=line.flag("Optional"))])


def _another_number(line: Line) -> Effect:
    line.expect(VarName="Num")
    return AmountInstead(line.amount("VarValue"))


@static("SurveilNum")
def _surveils_deeper(line: Line) -> list[Ability]:
    pattern = On(("action",), player=line.player_filter("ValidPlayer"), label="surveil")
    more = Modify(AmountInstead(Arithmetic(EventAmount(), "+", line.amount("Num"))), any_order=True)
    return placed(line, [Replacement(pattern, more, optional=line.flag("Optional"))])
