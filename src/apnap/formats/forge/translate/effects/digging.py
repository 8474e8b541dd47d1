"""Effects that look at or reveal the top of a library, and sort out what is there."""

import itertools
from dataclasses import replace

from apnap.engine.mechanics.choosing import Choose
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.drawing import LookAt, Reveal, RevealedUntil, Shuffle
from apnap.engine.mechanics.filters import Among, Has, IsColor, Not
from apnap.engine.mechanics.flow import If, May
from apnap.engine.mechanics.measures import MANA_VALUE, ColorCount
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.noting import Note
from apnap.engine.mechanics.rare.card_order import BottomOfLibrary
from apnap.engine.mechanics.rare.lockstep import ForEachAtOnce
from apnap.engine.mechanics.rare.sorting import OneOfEach
from apnap.engine.mechanics.selectors import YOU, Noted, Pick, Those, TopOfLibrary
from apnap.engine.mechanics.zone_changes import Move, WithCounters
from apnap.engine.state.abilities import is_one
from apnap.engine.state.terms import COLOR_NAMES
from apnap.engine.state.words import ANYTHING, NOTHING, ZERO, Effect, Filter, Number, Selector
from apnap.formats.forge.translate.compose import all_of, equal, in_sequence, together
from apnap.formats.forge.translate.effects.arrivals import read_arrival
from apnap.formats.forge.translate.effects.common import (
    ANY_NUMBER,
    EACH,
    each_may,
    for_each_player,
    is_optional,
    kind_of_counter,
    limits_on_group,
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
from apnap.formats.forge.translate.registry import Missing, effect
from apnap.formats.forge.translate.stock import LIBRARY, PICKED, SEEN

_REST = Those(SEEN, Not(Among(PICKED)))
_PUT_IN_LATER = r"from among them onto the battlefield"
_SPELLS = {"Spell.!Aura": "Instant,Sorcery"}  # Forge counts such cards, and Auras, as spells


@effect("Dig")
def _dig(line: Line) -> Effect:
    players, depth = line.players(), line.amount("DigNum")
    move = Move(
        PICKED,
        destination(line, "DestinationZone", "Hand"),
        LIBRARY,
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
        shown: Effect = Reveal(SEEN) if is_revealed else LookAt(SEEN, chooser)
        is_offered = line.flag("RevealOptional")
        shown = NOTHING if is_unseen else Reveal(SEEN) if is_offered else shown
        whole = in_sequence(line.remembering(shown, "RememberRevealed"), sorting)
        whole = May(whole, chooser) if is_offered else whole
        if line.flag("SetChosenPlayer"):
            whole = in_sequence(Choose(chooser, CHOSEN_PLAYER.name), whole)
        return for_each_player(
            line, players, lambda who: Naming(TopOfLibrary(who, depth), SEEN.name, whole)
        )

    if not line.has("Choser") and players is not YOU and says(line, r"(player|opponent) looks"):
        line.refuse("Defined", "a player who looks")
    return with_chooser(line, line.take("Choser") or "You", digging)


def _counters_in_exile(line: Line) -> tuple[WithCounters, ...]:
    kinds = line.names("ExileWithCounters")
    return tuple(WithCounters(kind_of_counter(kind)) for kind in kinds)


def _take_all(line: Line, move: Move, is_revealed: bool, is_single: bool) -> Effect:
    line.flag("NoReveal")  # nothing is shown unless `Reveal` says so
    line.flag("NoLooking")
    line.flag("SkipReorder")  # nothing is left
    shown: Effect = Reveal(move.what) if is_revealed else NOTHING
    shown = (
        recording(line, shown, "RememberRevealed", imprint="ImprintRevealed")
        if is_revealed and line.has("RememberRevealed", "ImprintRevealed")
        else shown
    )
    if is_single and move.to == "library" and not move.bottom and equal(move.depth, ZERO):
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
    picked: Selector = Those(SEEN, wanted)
    if line.flag("ForEachColorPair"):
        pairs = itertools.combinations(COLOR_NAMES, 2)
        is_two = Has(ColorCount(), "=", Number(2))
        kinds = [all_of(IsColor((one,)), IsColor((other,)), is_two) for one, other in pairs]
        picked = together(*[Pick(SEEN, kind, chooser=chooser) for kind in kinds])
    elif text != "All":
        count = ANY_NUMBER if text == "Any" else line.scope.amount(text)
        up_to = line.flag("Optional") or text == "Any"
        at_random = line.flag("RandomChange")
        line.flag("Mandatory")
        picked = Pick(SEEN, wanted, count, up_to, chooser, False, at_random, wanted is not ANYTHING)
    elif line.flag("Optional") and says(line, "may put"):
        picked = Pick(SEEN, wanted, ANY_NUMBER, True, chooser)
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
        LIBRARY,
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
        Reveal(PICKED) if shows_picked else NOTHING,
        recording(line, move, "RememberChanged"),
        NOTHING if stays else leaving,
    )
    return Naming(picked, PICKED.name, steps)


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
        memory.add(PICKED)
        for memory, key in (
            (line.scope.remembered, "RememberFound"),
            (line.scope.imprinted, "ImprintFound"),
        )
        if line.flag(key)
    ]
    rest: Selector = SEEN
    if line.has("FoundDestination"):
        arrival = read_arrival(line, "Tapped", "Attacking")
        found = Move(
            PICKED, destination(line, "FoundDestination"), LIBRARY, new_controller(line), arrival
        )
        found = at_position(line, found, "FoundLibraryPosition")
        steps.append(NOTHING if line.flag("NoMoveFound") else found)
        if line.has("OptionalNoDestination"):
            steps.append(
                Move(Those(SEEN, wanted), destination(line, "OptionalNoDestination"), LIBRARY)
            )
        rest = _REST
    for memory, key in (
        (line.scope.remembered, "RememberRevealed"),
        (line.scope.imprinted, "ImprintRevealed"),
    ):
        if line.flag(key):
            steps.append(
                memory.add(SEEN if says(line, "put the exiled cards on the bottom") else rest)
            )
    if line.flag("NoMoveRevealed"):
        line.flag("RevealRandomOrder")  # the step that moves them says so too
    else:
        order = "random" if line.flag("RevealRandomOrder") or shuffles else "chosen"
        others = Move(rest, destination(line, "RevealedDestination"), LIBRARY, order=order)
        steps.append(at_position(line, others, "RevealedLibraryPosition"))

    def digging(who: Selector) -> Effect:
        found: Selector = Those(SEEN, wanted)
        if line.flag("OptionalFoundMove"):
            found = Pick(SEEN, wanted, ANY_NUMBER, True, who)
        moving: Effect = Naming(found, PICKED.name, in_sequence(*steps))
        if shuffles_if_none:
            moving = If(Exists(found), moving, Shuffle(who))
        if says(line, "those players put the exiled cards"):  # and only they shuffle
            moving = in_sequence(moving, Note(who, "revealers"))
            line.scope.players_named["ParentTargetedController"] = Noted("revealers")
        whole = Naming(RevealedUntil(wanted, count, who, most=most), SEEN.name, moving)
        return in_sequence(whole, Shuffle(who) if shuffles else NOTHING)

    if line.flag("Optional"):
        return each_may(line, True, players, digging)
    return for_each_player(line, players, digging)


def _exile_until_total(line: Line) -> Effect:
    for key in ("FoundDestination", "RevealedDestination"):
        line.choice(key, ("Exile",))
    line.choice("Valid", ("Card",))
    cards = RevealedUntil(ANYTHING, line.amount("MinTotalCMC"), line.players(), MANA_VALUE)
    return line.remembering(Move(cards, "exile", LIBRARY), "RememberRevealed")


@effect("DigMultiple")
def _dig_for_kinds(line: Line) -> Effect:
    if line.has("ChosenZone"):
        return _one_with_each(line)
    if not (line.flag("Optional") or says(line, "choose [^.]* and/or")):
        raise Missing("choice of one card of each kind that cannot be declined")
    texts = line.need("ChangeValid").split(",")
    kinds = tuple(line.scope.filter(_SPELLS.get(text, text)) for text in texts)
    line.choice("SourceZone", ("Library",))
    line.choice("LibraryPosition", ("-1",))
    line.flag("ForceRevealToController")  # who looks at them in any case
    if line.flag("ChangeLater"):
        return _set_apart(line, kinds)
    to = (line.choice("DestinationZone", ("Hand", "Battlefield")) or "Hand").lower()
    others = Those(SEEN, Not(Among(PICKED)))
    if line.choice("DestinationZone2", ("Library", "Graveyard")) == "Graveyard":
        rest = Move(others, "graveyard", ("library",))
    else:
        order = "random" if line.flag("RestRandomOrder") else "chosen"
        rest = Move(others, "library", ("library",), bottom=True, order=order)
    is_open = line.flag("Reveal")
    taking = in_sequence(NOTHING if is_open else Reveal(PICKED), Move(PICKED, to), rest)
    depth, players = line.amount("DigNum"), line.players()

    def digging(who: Selector) -> Effect:
        picking = Pick(SEEN, OneOfEach(kinds), Number(len(kinds)), True, who, openly=is_open)
        shown = Reveal(SEEN) if is_open else LookAt(SEEN, who)
        steps = in_sequence(shown, Naming(picking, PICKED.name, taking))
        return Naming(TopOfLibrary(who, depth), SEEN.name, steps)

    return digging(YOU) if players is YOU else ForEachAtOnce(players, EACH.name, digging(EACH))


def _one_with_each(line: Line) -> Effect:
    """A card of each kind is chosen in turn, and one of those goes elsewhere than the others."""
    texts = line.need("ChangeValid").split(",")
    if says(line, "double strike") and "Card.withDouble Strike" not in texts:
        line.refuse("ChangeValid", "without double strike")
    line.expect(Reveal="True", SourceZone="Library", ChooseAmount="1", ChosenZone="Battlefield")
    line.expect(DestinationZone="Hand", DestinationZone2="Graveyard")
    picks = [
        Note(Pick(SEEN, all_of(line.scope.filter(text), Not(Among(PICKED)))), PICKED.name)
        for text in texts
    ]
    steps = (
        Move(Pick(PICKED), "battlefield", ("library",)),
        Move(PICKED, "hand", ("library",)),
        Move(SEEN, "graveyard", ("library",)),
    )
    whole = in_sequence(Reveal(SEEN), *picks, *steps)
    return Naming(TopOfLibrary(count=line.amount("DigNum")), SEEN.name, whole)


def _set_apart(line: Line, kinds: tuple[Filter, ...]) -> Effect:
    """The steps that follow move what was picked, and the rest."""
    line.expect(Reveal="True", RememberChanged="True", ImprintRest="True")
    picked = line.scope.remembered
    steps = in_sequence(
        Reveal(SEEN),
        picked.add(Pick(SEEN, OneOfEach(kinds), Number(len(kinds)), up_to=True)),
        line.scope.imprinted.add(Those(SEEN, Not(Among(picked.read())))),
    )
    return Naming(TopOfLibrary(count=line.amount("DigNum")), SEEN.name, steps)
