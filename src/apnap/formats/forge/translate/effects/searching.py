"""Changes of zone for cards that a player searches for or picks."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.drawing import FOUND, LookAt, Reveal, Search, Shuffle
from apnap.engine.mechanics.filters import InZone
from apnap.engine.mechanics.flow import ForEach, If, May, Repeat
from apnap.engine.mechanics.naming import Afterwards, Naming, Perform
from apnap.engine.mechanics.noting import Forget, Note
from apnap.engine.mechanics.rare.attempts import OnlyIf
from apnap.engine.mechanics.rare.sorting import AsManyAsFit, KindsFilled, OneOfEach
from apnap.engine.mechanics.selectors import YOU, AsTheyAre, Every, Noted, Pick, Those
from apnap.engine.mechanics.variety import Variety
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.abilities import is_one
from apnap.engine.state.context import PICKED_SO_FAR
from apnap.engine.state.words import ANYTHING, ONE, Effect, Selector
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.effects.common import (
    ANY_NUMBER,
    cards_in,
    is_optional,
    may_pick_fewer,
    wanted_together,
    with_chooser,
)
from apnap.formats.forge.translate.effects.moves import ALREADY_SEEN, HIDDEN, finished, or_elsewhere
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.simultaneous import may_be_several
from apnap.formats.forge.translate.valid import face_up_if_described

_FOUND = Noted(FOUND)
_SEARCH_OF_A_HAND = r"search [^.]* hand, and library for all cards"
_FOR_EACH_HOLDER = "each (opponent|player|graveyard)"


def picked_move(line: Line, move: Move) -> Effect:
    """Cards that a player picks as the effect resolves: `holders` have them in their zones."""
    has_holders = line.has("DefinedPlayer") or line.targets_players
    chooser = line.take("Chooser")
    holder = line.take("DefinedPlayer")
    if holder is None and line.targets_players:
        holders, chooser = line.players("DefinedPlayer"), chooser or "You"
    else:
        holders = line.scope.players(holder or "You")
    if chooser == (holder or ("Targeted" if line.targets_players else "You")):
        chooser = None

    def picking(picker: Selector | None) -> Effect:
        is_at_hand = line.has("NoLooking", "ChooseFromDefined", "AtRandom")
        is_at_hand = is_at_hand or (move.origins == ("library",) and _is_seen(line))
        if "library" in move.origins and not is_at_hand:
            return _search(line, move, holders, picker)
        return _pick(line, move, holders, picker, has_holders)

    return picking(None) if chooser is None else with_chooser(line, chooser, picking)


def _is_seen(line: Line) -> bool:
    return ALREADY_SEEN.search(line.peek("ChangeType") or "") is not None


def _shuffles_library(line: Line) -> bool:
    is_unshuffled = line.choice("Shuffle", ("True", "False")) == "False"
    return not (line.flag("NoShuffle") or is_unshuffled)


def _search(line: Line, move: Move, holders: Selector, picker: Selector | None) -> Effect:
    must_search = tuple(zone for zone in move.origins if zone != "library")
    is_seen = _is_seen(line)
    also = line.zones("OriginAlternative") if line.has("OriginAlternative") else ()
    wanted, count = wanted_together(line, "ChangeType", "ChangeNum")
    if is_seen or (must_search and also):
        line.refuse("Origin", "a library that is not simply searched")
    is_hidden = move.to in HIDDEN or move.face_down
    reveals = line.flag("Reveal") or (wanted is not ANYTHING and is_hidden)
    is_set_aside = move.to == "library" and line.has("RememberChanged")
    is_named_mode = says(line, r"^choose one [^.]*$")  # it does what the card of its name does
    is_unshown = reveals and (line.has("NoReveal") or not (says(line, "reveal") or is_named_mode))
    if is_unshown and not is_set_aside:
        line.refuse("ChangeType", "a kind of card that stays hidden")
    line.flag("NoReveal")
    up_to = not line.flag("Mandatory") and not is_one(count) and says(line, "up to|any number")
    asks = _is_search_optional(line)
    if (
        asks
        and line.has("NoShuffle")
        and line.has("RememberChanged")
        and says(line, "for each land destroyed this way.*each player who searched")
    ):
        line.refuse("RememberChanged", "in place of who searched")
    if also and not says(line, "and/or|library or|or library"):
        also, must_search = (), also

    shuffle = (
        "never" if not _shuffles_library(line) else "before" if move.to == "library" else "after"
    )
    then = or_elsewhere(line, replace(move, what=_FOUND, origins=("any",), arranger=picker))
    if is_set_aside and (shuffle == "never" or is_unshown):
        then = LookAt(_FOUND, picker or holders)  # set aside for the instructions that follow
        if must_search:
            then = in_sequence(then, Move(_FOUND, "library", must_search, order="random"))
        if line.flag("Exactly"):
            then = If(Compare(Count(_FOUND), "=", count), then)
    library_of = None if picker is None else holders
    search = Search(
        then,
        wanted,
        count,
        up_to,
        picker or holders,
        library_of,
        also or must_search,
        asks,
        reveals and not is_unshown,
        shuffle,
        bool(must_search),
        is_unshown and says(line, "may cast"),
    )
    if not asks and not also and line.flag("RememberSearched"):
        return in_sequence(finished(line, search, move), line.scope.remembered.add(search.player))
    if line.flag("RememberSearched"):
        searchers = Noted("searchers")
        searching = finished(line, replace(search, searchers_as=searchers.name), move)
        return in_sequence(searching, line.scope.remembered.add(searchers), Forget(searchers.name))
    if isinstance(count, Count) and says(line, "for each opponent who searches"):
        once = replace(search, count=ONE, shuffle="never")
        return in_sequence(Repeat(count, finished(line, once, move)), Shuffle())
    return finished(line, search, move)


def _is_search_optional(line: Line) -> bool:
    """`ShuffleNonMandatory` marks "may search", which a trigger may already have asked about."""
    is_flagged, is_marked = is_optional(line), line.flag("ShuffleNonMandatory")
    if is_flagged or not says(line, "may search"):
        return is_flagged and says(line, r"\bmay\b")
    is_asked = any("OptionalDecider$" in text for key, text in line.unit.face.lines if key == "T")
    return not is_asked and (is_marked or not says(line, r"(?<!may )(?<!you )\bsearch\b"))


def _from_each(holders: Selector, pick: Pick, move: Move) -> Effect:
    """One player picks in the zone of each of several, and then all the cards move at once."""
    holder, picked = Noted("holder"), Noted("picked from each")
    picking = Note(replace(pick, among=cards_in(move.origins, holder)), picked.name)
    return in_sequence(
        Forget(picked.name), ForEach(holders, holder.name, picking), replace(move, what=picked)
    )


def _pick(
    line: Line, move: Move, holders: Selector, picker: Selector | None, has_holders: bool
) -> Effect:
    is_hidden, is_seen = bool(HIDDEN.intersection(move.origins)), _is_seen(line)
    from_library = "library" in move.origins
    among: Selector = Every(zones=move.origins)
    is_per_player = is_hidden or has_holders
    if line.has("ChooseFromDefined"):
        if from_library and says(line, r"search the \w+ pile"):
            line.refuse("ChooseFromDefined", "a search of part of a library")
        among = AsTheyAre(line.scope.objects(line.need("ChooseFromDefined")))
        among, is_per_player, from_library = Those(among, InZone(move.origins)), False, False
    elif from_library and not (is_seen or line.has("AtRandom")):
        line.refuse("NoLooking")
    is_found = from_library and not line.has("NoLooking", "AtRandom")
    line.flag("NoLooking")
    face_up = face_up_if_described(line.peek("ChangeType") or "Card", move.origins)
    wanted, count = wanted_together(line, "ChangeType", "ChangeNum")
    wanted = all_of(wanted, face_up)
    count = ANY_NUMBER if line.flag("AnyNumber") else count
    at_random = line.flag("AtRandom")
    up_to = may_pick_fewer(line, count) and not at_random
    up_to = up_to and not (is_found and not says(line, "may put"))
    if move.origins == ("hand",) and not is_one(count) and says(line, _SEARCH_OF_A_HAND):
        up_to = True  # CR 701.23b
    if line.peek("Optional") == "Targeted":
        line.put("Optional", "True")
    asks = is_optional(line) or line.flag("ChoiceOptional")
    if move.face_down and move.origins == ("hand",) and picker is None:
        line.flag("WithMayLook")  # they have seen it
    if isinstance(wanted, OneOfEach) and says(line, "and/or"):
        up_to, asks = True, False
    if PICKED_SO_FAR in repr(wanted) or isinstance(wanted, OneOfEach):
        if isinstance(wanted, OneOfEach) and asks and not is_per_player and not says(line, "up to"):
            taking = finished(line, replace(move, what=AsManyAsFit(among, wanted)), move)
            return May(OnlyIf(Compare(KindsFilled(among, wanted.kinds), ">=", count), taking))
        if not up_to:
            line.refuse("ChangeType", "a group that must be complete")
    if asks and is_one(count) and not at_random:
        up_to, asks = True, False
    is_secret = move.to in HIDDEN or move.face_down
    reveals = line.flag("Reveal") or (is_hidden and is_secret and wanted is not ANYTHING)
    if (at_random or reveals) and line.flag("NoReveal"):
        reveals = False
    reveals = reveals and says(line, "reveal")
    if from_library:
        shuffles = _shuffles_library(line) and (not at_random or says(line, "shuffle"))
        if shuffles and move.to == "library":
            kept = Noted("picked")
            back = in_sequence(Shuffle(holders), LookAt(kept), replace(move, what=kept))
            line.flag("NoReveal")
            return Naming(
                Pick(among, wanted, count, False, holders, True, openly=False), kept.name, back
            )
    else:
        shuffles = line.choice("Shuffle", ("True", "False")) == "True"
    move = replace(move, order="random" if shuffles else move.order)

    openly = not is_hidden or (wanted is not ANYTHING and not is_secret) or reveals
    if is_hidden and picker is None and may_be_several(holders) and not says(line, "starting with"):
        openly = False  # CR 101.4a: the cards stay face down until everyone has chosen
    pick = Pick(among, wanted, count, up_to, picker or holders, False, at_random, openly)
    moving: Effect
    if is_per_player and picker is None:
        pick = replace(pick, their_own=True)
    elif is_per_player and may_be_several(holders) and says(line, _FOR_EACH_HOLDER):
        if is_hidden or reveals or line.has("DestinationAlternative"):
            line.refuse("Chooser", "for each player")
        moving = finished(line, _from_each(holders, pick, move), move)
        if shuffles:
            moving = in_sequence(moving, Shuffle(holders))
        return May(moving) if asks else moving
    elif is_per_player:
        pick = replace(pick, among=cards_in(move.origins, holders))
    moving = replace(move, what=pick)
    if line.has("WithTotalCardTypes"):  # too few amount to declining
        group = Noted("picked")
        is_enough = Compare(Variety("card_types", group), ">=", line.amount("WithTotalCardTypes"))
        moving = Naming(pick, group.name, If(is_enough, replace(move, what=group)))
    if at_random and from_library and says(line, r"^seek\b"):
        seeking = Perform("seek", replace(move, what=pick, to="hand"))
        moving = Afterwards(
            seeking, "sought", replace(move, what=Noted("sought"), origins=("hand",))
        )
    if line.has("DestinationAlternative") and not reveals:
        either = or_elsewhere(line, replace(move, what=Noted("picked")))
        moving = Naming(pick, "picked", either)
    if reveals:
        picked = Noted("picked")
        shown = finished(line, replace(move, what=picked), move)
        moving = Naming(pick, picked.name, in_sequence(Reveal(picked), shown))
    else:
        moving = finished(line, moving, move)
    if picker is not None and "hand" in move.origins and not at_random:
        hand = cards_in(("hand",), holders)
        is_revealed = says(line, r"reveals? (their|your|his or her) hand")
        if not line.flag("AlreadyRevealed") and (is_revealed or not is_seen):
            moving = in_sequence(Reveal(hand) if is_revealed else LookAt(hand, picker), moving)
    if shuffles:
        moving = in_sequence(moving, Shuffle(holders))
    if asks and (picker or holders) is not YOU:
        line.refuse("Optional", "for another player")
    return May(moving) if asks else moving
