"""Forge's `ChangeZone` and `ChangeZoneAll`."""

import re
from dataclasses import replace

from apnap.engine.mechanics.amounts import Measured, NotedNumber
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.drawing import Shuffle
from apnap.engine.mechanics.filters import Among, ControlledBy, Not, OwnedBy
from apnap.engine.mechanics.flow import ForEach, If, May
from apnap.engine.mechanics.measures import MANA_VALUE
from apnap.engine.mechanics.naming import Afterwards, Naming
from apnap.engine.mechanics.noting import Forget, Note, NoteNumber
from apnap.engine.mechanics.rare.lockstep import MovesAtOnce
from apnap.engine.mechanics.rare.target_groups import AllAlike
from apnap.engine.mechanics.selectors import (
    EACH_PLAYER,
    SOURCE,
    YOU,
    Every,
    FromEvent,
    Noted,
    OwnerOf,
    Pick,
    Targeted,
    Those,
)
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.words import ANYTHING, Effect, Selector
from apnap.formats.forge.translate.compose import all_of, equal, in_sequence, together
from apnap.formats.forge.translate.effects.common import (
    AFFECTED,
    ANY_NUMBER,
    EACH,
    is_optional,
    optional,
)
from apnap.formats.forge.translate.effects.lasting import end_linked_effect
from apnap.formats.forge.translate.effects.moves import (
    ALREADY_SEEN,
    HIDDEN,
    finished,
    or_elsewhere,
    read_move,
    read_origins,
)
from apnap.formats.forge.translate.effects.searching import picked_move
from apnap.formats.forge.translate.expressions import comparison, find_players
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import is_overruled, says
from apnap.formats.forge.translate.registry import effect
from apnap.formats.forge.translate.valid import alternatives

_PRICE = NotedNumber("its mana value")


@effect.shape("ChangeZone")
def _changed_on_a_condition(line: Line) -> Effect | None:
    if not line.has("StaticEffectCheckSVar"):
        return None
    relation, amount = comparison(line.scope, line.need("StaticEffectSVarCompare"))
    holds = Compare(line.amount("StaticEffectCheckSVar"), relation, amount)
    move = _change_zone(line)
    if not isinstance(move, Move):
        line.refuse("StaticEffectCheckSVar")
    return If(holds, move, replace(move, arrival=replace(move.arrival, changes=())))


@effect("ChangeZone")
def _change_zone(line: Line) -> Effect:
    if (line.peek("Defined"), line.peek("Origin")) == ("Imprinted", "Command"):
        return end_linked_effect(line)
    if line.peek("Destination") == "Exile" and line.flag("FaceDown"):
        line.put("ExileFaceDown", "True")
    move = read_move(line, read_origins(line))
    is_picked = line.flag("Hidden") or bool(HIDDEN.intersection(move.origins))
    is_picked = is_picked or line.has("ChangeType")
    is_named = line.has("Defined") or line.targets_objects
    if line.has("ChooseFromDefined") or (is_picked and not is_named and _names_a_kind(line, move)):
        return picked_move(line, move)
    return _named(line, move)


def _names_a_kind(line: Line, move: Move) -> bool:
    return move.origins != ("any",) or line.has("ChangeType")


def _named(line: Line, move: Move) -> Effect:
    what = line.objects()
    if line.has("ThisDefinedAndTgts"):
        what = together(line.scope.objects(line.need("ThisDefinedAndTgts")), what)
    is_found = move.origins == ("library",) and line.flag("NoLooking")  # by an earlier search
    if isinstance(what, (Targeted, FromEvent)) or what is SOURCE or is_found:
        line.choice("ChangeNum", ("1",))  # which only repeats what the line has said
    decider: Selector = YOU
    if (
        line.has("Optional")
        and line.has("Chooser")
        and line.peek("Chooser") == line.peek("DefinedPlayer")
    ):
        line.take("Chooser")
        decider = line.scope.players(line.need("DefinedPlayer"))
    elif (
        move.controller
        and line.has("DefinedPlayer")
        and not line.has("Shuffle")
        and equal(line.fork().players("DefinedPlayer"), move.controller)
    ):
        line.take("DefinedPlayer")  # who puts it there, and so controls it (CR 110.2a)
    if move.to == "library" and line.choice("Chooser", ("You",)):
        move = replace(move, arranger=YOU)
    if isinstance(what, Targeted) and is_overruled(
        line, "target cards from an opponent's graveyard on top"
    ):
        targets = line.scope.targets
        targets[what.slot] = replace(targets[what.slot], together=AllAlike("controller"))
    line.flag("Mandatory")
    shuffles = line.choice("Shuffle", ("True", "False")) == "True"
    is_searched = line.flag("Searched")
    if not shuffles:
        line.choice("DefinedPlayer", ("You",))  # only a shuffle needs a player
        is_searched = not line.flag("NoShuffle") and is_found and _is_shuffle_put_off(line)
    move = replace(move, what=what, order="random" if shuffles else move.order)
    moving = finished(line, or_elsewhere(line, move), move)
    if is_searched:  # even if nothing was found
        moving = in_sequence(moving, Shuffle())
    elif shuffles:  # CR 701.24c: even if the card is no longer there
        owners: Selector = OwnerOf(what)
        is_of_cards = isinstance(what, Targeted) and "battlefield" not in move.origins
        if is_of_cards and says(line, "into your library"):
            owners = OwnerOf(together(YOU, what))
        elif isinstance(what, Targeted) and says(line, "target player shuffles"):
            owners = find_players(line.scope, "Targeted") or owners
        elif isinstance(what, Every) and says(line, "each player [^.]*shuffles"):
            owners = EACH_PLAYER
        players = line.players("DefinedPlayer") if line.has("DefinedPlayer") else owners
        moving = Naming(players, "owners", in_sequence(moving, Shuffle(Noted("owners"))))
    is_offered = shuffles and line.flag("ShuffleNonMandatory")
    return May(moving, decider) if is_optional(line) or is_offered else moving


def _is_shuffle_put_off(line: Line) -> bool:
    """Whether the search leaves its shuffle to the last of the steps that move its cards."""
    return "Shuffle$ False" in str(line.unit.face.lines)


@effect("ChangeZoneAll")
def _change_zone_all(line: Line) -> Effect:
    move = read_move(line, read_origins(line))
    text = line.take("ChangeType") or "Card"
    text = "Card.IsRemembered" if text == "Remembered" else text
    wanted = line.scope.filter(text)
    holders = None
    if not line.flag("UseAllOriginZones") and (line.has("Defined") or line.targets_players):
        line.choice("DefinedPlayer", (line.peek("Defined") or "",))
        holders = line.players()
        wanted = all_of(wanted, ControlledBy(holders))
    elif line.has("DefinedPlayer"):
        holders = line.players("DefinedPlayer")
        wanted = all_of(wanted, ControlledBy(holders))
    line.choice("Reveal", ("False",))
    shuffles = line.choice("Shuffle", ("True", "False")) == "True"
    if shuffles and "library" not in (move.to, *move.origins):
        line.refuse("Shuffle", "where no library is involved")
    is_whole_zone = re.fullmatch(r"Card(\.\w+(Own|Ctrl))?", text)
    if "library" in move.origins and not (is_whole_zone or ALREADY_SEEN.search(text)):
        if says(line, "search"):
            line.refuse("Origin", "a search for all such cards")
    move = replace(
        move, what=Every(wanted, move.origins), order="random" if shuffles else move.order
    )
    moving = finished(line, move, move)
    if shuffles:
        players = holders or _shufflers(line, text)
        if players is None:
            moving = Afterwards(moving, AFFECTED.name, Shuffle(OwnerOf(AFFECTED)))
        else:
            moving = in_sequence(moving, Shuffle(players))
    return optional(line, moving)


def _shufflers(line: Line, text: str) -> Selector | None:
    """Who shuffles even if nothing of theirs was moved (CR 701.24d)."""
    if all({"YouOwn", "YouCtrl"} & set(properties) for _, properties in alternatives(text)):
        return YOU
    if owner := re.fullmatch(r"\w+\.(Remembered|Targeted)Player(Own|Ctrl)", text):
        return line.scope.players(owner[1])
    if text == "Card" or says(line, "each player shuffles"):
        return EACH_PLAYER
    is_yours = says(line, "your library") and not says(line, "(their|'s|s') librar")
    return YOU if is_yours else None


@effect.shape("ChangeZone")
def _returned_at_a_price(line: Line) -> Effect | None:
    """The life is lost even if the card does not enter, or enters as a copy (CR 608.2h, 609.3)."""
    route = (line.peek("Origin"), line.peek("Destination"))
    if route != ("Graveyard", "Battlefield") or not line.targets_objects:
        return None
    if not is_overruled(line, r"\. you lose life equal to (its|that card's) mana value"):
        return None
    for memory in ("Remembered", "RememberedLKI"):
        line.scope.amounts_named[f"{memory}$CardManaCost"] = _PRICE
    pricing = NoteNumber(Measured(MANA_VALUE, line.fork().objects()), _PRICE.name)
    return in_sequence(pricing, effect.handlers[line.name](line))


@effect.shape("ChangeZoneAll")
def _any_number_from_a_graveyard(line: Line) -> Effect | None:
    """Scripts exile them all, where the searcher may leave some."""
    phrase = r"search [^.]*graveyard[^.]* for any number of cards"
    if line.peek("Origin") != "Graveyard" or not is_overruled(line, phrase):
        return None
    move = effect.handlers[line.name](line)
    if not isinstance(move, Move):
        line.refuse("Origin", "a search for any number of cards")
    return replace(move, what=Pick(move.what, count=ANY_NUMBER, up_to=True))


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
