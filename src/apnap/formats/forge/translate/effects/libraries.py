"""Effects on the top cards of a library."""

from dataclasses import replace

from apnap.engine.mechanics.drawing import (
    LookAt,
    Mill,
    Reveal,
    RevealedUntil,
    Scry,
    Shuffle,
    Surveil,
)
from apnap.engine.mechanics.filters import Among, Not
from apnap.engine.mechanics.flow import May
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.selectors import YOU, Noted, Pick, Those, TopOfLibrary
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.words import ANYTHING, NOTHING, Effect, Filter, Selector
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.effects.common import (
    ANY_NUMBER,
    each_may,
    for_each_player,
    optional,
    read_arrival,
    recording,
    with_chooser,
)
from apnap.formats.forge.translate.effects.zone_changes import (
    at_position,
    destination,
    new_controller,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import effect

_SEEN = Noted("seen")
_PICKED = Noted("picked")
_REST = Those(_SEEN, Not(Among(_PICKED)))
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
    return line.remembering(Surveil(line.amount("Amount"), line.players()), "RememberMoved")


@effect("Shuffle")
def _shuffle(line: Line) -> Effect:
    return optional(line, Shuffle(line.players()))


@effect("RearrangeTopOfLibrary")
def _rearrange(line: Line) -> Effect:
    count, may_shuffle = line.amount("NumCards"), line.flag("MayShuffle")

    def rearranging(who: Selector) -> Effect:
        top = TopOfLibrary(who, count)
        shuffle = May(Shuffle(who)) if may_shuffle else NOTHING
        return in_sequence(LookAt(top), Move(top, "library", arranger=YOU), shuffle)

    return for_each_player(line, line.players(), rearranging)


@effect("PeekAndReveal")
def _peek_and_reveal(line: Line) -> Effect:
    top = TopOfLibrary(line.players(), line.amount("PeekAmount"))
    peek = NOTHING if line.flag("NoPeek") else LookAt(top)
    if line.flag("NoReveal"):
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
    move = at_position(line, move, "LibraryPosition", "-1")
    is_revealed = line.choice("Reveal", ("True", "False")) == "True"
    if is_revealed and says(line, "look at the top"):  # some scripts show what is only looked at
        is_revealed = says(line, r"reveals? (the top|them|those cards|it\b|that card)")
    wanted = line.filter("ChangeValid")
    if line.peek("ChangeNum") == "All" and wanted is ANYTHING:
        line.take("ChangeNum")
        return _take_all(line, replace(move, what=TopOfLibrary(players, depth)), is_revealed)

    def digging(chooser: Selector) -> Effect:
        sorting = _sort_out(line, replace(move, arranger=chooser), wanted, is_revealed)
        shown = Reveal(_SEEN) if is_revealed else LookAt(_SEEN, chooser)
        whole = in_sequence(line.remembering(shown, "RememberRevealed"), sorting)
        return for_each_player(
            line, players, lambda who: Naming(TopOfLibrary(who, depth), _SEEN.name, whole)
        )

    if not line.has("Choser") and players is not YOU and says(line, r"(player|opponent) looks"):
        line.refuse("Defined", "a player who looks")
    return with_chooser(line, line.take("Choser") or "You", digging)


def _take_all(line: Line, move: Move, is_revealed: bool) -> Effect:
    line.flag("NoReveal")  # nothing is shown unless `Reveal` says so
    line.flag("NoLooking")
    if line.flag("RestRandomOrder") or line.flag("RandomOrder"):
        move = replace(move, order="random")
    shown: Effect = Reveal(move.what) if is_revealed else NOTHING
    if move.face_down and line.flag("WithMayLook"):
        shown = LookAt(move.what)
    return optional(line, in_sequence(shown, recording(line, move, "RememberChanged")))


def _sort_out(line: Line, move: Move, wanted: Filter, is_revealed: bool) -> Effect:
    """Some of the cards that were seen go one way, and the rest another."""
    chooser = move.arranger or YOU
    text = line.take("ChangeNum") or "1"
    picked: Selector = Those(_SEEN, wanted)
    if text != "All":
        count = ANY_NUMBER if text == "Any" else line.scope.amount(text)
        up_to = line.flag("Optional") or text == "Any"
        picked = Pick(_SEEN, wanted, count, up_to, chooser, openly=wanted is not ANYTHING)
    is_secret = move.to in ("hand", "library") or move.face_down
    shows_picked = line.flag("ForceRevealToController") or (wanted is not ANYTHING and is_secret)
    shows_picked = shows_picked and not is_revealed and says(line, "reveal")
    if wanted is not ANYTHING and is_secret and not (shows_picked or is_revealed):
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
    rest = at_position(line, rest, "LibraryPosition2", "-1")
    if rest.bottom and not says(line, "bottom|shuffle"):
        line.refuse("LibraryPosition2", "a bottom that the card does not mention")
    stays = rest.to == "library" and not rest.bottom and line.flag("SkipReorder")
    steps = in_sequence(
        Reveal(_PICKED) if shows_picked else NOTHING,
        recording(line, move, "RememberChanged"),
        NOTHING if stays else rest,
    )
    return Naming(picked, _PICKED.name, steps)


@effect("DigUntil")
def _dig_until(line: Line) -> Effect:
    players, wanted, count = line.players(), line.filter("Valid"), line.amount("Amount")
    line.flag("Reveal")  # they always are
    shuffles = line.flag("Shuffle")
    steps = [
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
        steps.append(found)
        rest = _REST
    for memory, key in (
        (line.scope.remembered, "RememberRevealed"),
        (line.scope.imprinted, "ImprintRevealed"),
    ):
        if line.flag(key):
            steps.append(memory.add(rest))
    if not line.flag("NoMoveRevealed"):
        order = "random" if line.flag("RevealRandomOrder") or shuffles else "chosen"
        others = Move(rest, destination(line, "RevealedDestination"), _LIBRARY, order=order)
        steps.append(at_position(line, others, "RevealedLibraryPosition"))

    def digging(who: Selector) -> Effect:
        moving = Naming(Those(_SEEN, wanted), _PICKED.name, in_sequence(*steps))
        whole = Naming(RevealedUntil(wanted, count, who), _SEEN.name, moving)
        return in_sequence(whole, Shuffle(who) if shuffles else NOTHING)

    if line.flag("Optional"):
        return each_may(line, True, players, digging)
    return for_each_player(line, players, digging)
