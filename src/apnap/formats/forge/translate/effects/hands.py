"""Effects that draw, discard and reveal cards in hand."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import Arithmetic, NotedNumber
from apnap.engine.mechanics.choosing import ChooseNumber
from apnap.engine.mechanics.drawing import Discard, Draw, LookAt, Reveal
from apnap.engine.mechanics.filters import Among, Not
from apnap.engine.mechanics.flow import May
from apnap.engine.mechanics.looking_back import InvolvedThisTurn, TimesThisTurn
from apnap.engine.mechanics.naming import Afterwards, Naming
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.selectors import YOU, Every, Noted, OwnerOf, Pick, Targeted, Those
from apnap.engine.state.abilities import is_one
from apnap.engine.state.words import ANYTHING, NOTHING, ONE, ZERO, Amount, Effect, Selector
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.effects.common import (
    AFFECTED,
    ANY_NUMBER,
    cards_in,
    each_may,
    for_each_player,
    optional,
    recording,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import effect


@effect("Draw")
def _draw(line: Line) -> Effect:
    decider = line.take("OptionalDecider")
    drawer = line.peek("Defined") or ("Targeted" if line.targets_players else "You")
    is_the_target = drawer == "Targeted" and decider == "Opponent"
    if decider not in (None, "True", drawer) and not is_the_target:
        line.refuse("OptionalDecider", "another player")
    count, players = line.amount("NumCards"), line.players()
    drawing: Effect
    if line.flag("Upto") or line.flag("UpTo"):
        chosen = NotedNumber("cards")
        drawing = for_each_player(
            line,
            players,
            lambda who: in_sequence(
                ChooseNumber(count, ZERO, chosen.name, False, who), Draw(chosen, who)
            ),
        )
    else:
        drawing = each_may(line, decider is not None, players, lambda who: Draw(count, who))
    if line.choice("Reveal", ("True", "All")):
        drawing = Afterwards(drawing, AFFECTED.name, Reveal(AFFECTED))
    if line.peek("RememberDrawn") == "AllReplaced":
        return _counting_draws(line, drawing)
    return line.remembering(drawing, "RememberDrawn")


def _counting_draws(line: Line, drawing: Effect) -> Effect:
    """The number of cards drawn this way, with those that replacement effects have drawn."""
    line.take("RememberDrawn")
    if f"{line.unit.face.svars}".count("Remembered") != 2:  # more than counted, and cleared
        cards, earlier = InvolvedThisTurn(On(("draw",))), Noted("drawn earlier")
        noting = line.scope.remembered.add(Those(cards, Not(Among(earlier))))
        return Naming(cards, earlier.name, in_sequence(drawing, noting))
    so_far, drawn = TimesThisTurn(On(("draw",))), NotedNumber("cards drawn")
    start: Amount = so_far
    if "Remembered$Amount" in line.scope.amounts_named:  # it adds to an earlier draw's
        start = Arithmetic(so_far, "-", drawn)
    line.scope.amounts_named["Remembered$Amount"] = drawn
    since = NoteNumber(Arithmetic(so_far, "-", drawn), drawn.name)
    return in_sequence(NoteNumber(start, drawn.name), drawing, since)


@effect("Discard")
def _discard(line: Line) -> Effect:
    mode = line.need("Mode")
    players = line.players()

    def remembered(discarding: Effect) -> Effect:
        if line.flag("RememberDiscardingPlayers"):
            noting = line.scope.remembered.add(OwnerOf(AFFECTED))
            discarding = Afterwards(discarding, AFFECTED.name, noting)
        return line.remembering(discarding, "RememberDiscarded")

    if mode == "Hand":
        is_optional, is_noted = line.flag("Optional"), line.flag("RememberDiscardingPlayers")

        def emptying(who: Selector) -> Effect:
            noting = line.scope.remembered.add(who) if is_noted else NOTHING
            return in_sequence(Discard(_hand(who)), noting)

        return remembered(each_may(line, is_optional, players, emptying))
    if mode == "Defined":
        return optional(line, remembered(Discard(line.scope.objects(line.need("DefinedCards")))))
    wanted = line.filter("DiscardValid")
    if mode == "RevealDiscardAll":
        hand = _hand(players)
        return in_sequence(Reveal(hand), remembered(Discard(Those(hand, wanted))))

    is_any = line.flag("AnyNumber")
    count = ANY_NUMBER if is_any else line.amount("NumCards")
    is_optional = line.flag("Optional") or is_any
    up_to = (
        is_optional
        and mode != "Random"
        and (is_one(count) or says(line, "up to|discard up|any number|one or more"))
    )
    line.flag("Mandatory")
    pick = Pick(
        Every(zones=("hand",)),
        wanted,
        count,
        up_to,
        players,
        True,
        mode == "Random",
        wanted is not ANYTHING,
        "discard",
    )
    if mode == "TgtChoose" and line.has("UnlessType"):
        return _discard_unless(line, pick)
    if mode in ("TgtChoose", "Random"):
        asks = is_optional and not up_to
        return remembered(
            each_may(line, asks, players, lambda who: Discard(replace(pick, chooser=who)))
        )
    if mode == "RevealTgtChoose" and line.slot is not None:
        theirs = replace(pick, among=_hand(players), chooser=Targeted(line.slot), their_own=False)
        return in_sequence(Reveal(_hand(players)), remembered(Discard(theirs)))
    if mode not in ("RevealYouChoose", "LookYouChoose", "YouChoose") or is_optional != up_to:
        line.refuse("Mode", mode)

    is_revealed = mode == "RevealYouChoose" and not says(line, r"look at [\w' ]+ hand")
    is_remembered = line.flag("RememberDiscarded")
    shown = line.amount("RevealNumber") if line.has("RevealNumber") else None

    def chosen_by_you(who: Selector) -> Effect:
        hand = _hand(who) if shown is None else Noted("shown")
        discarding: Effect = Discard(replace(pick, among=hand, chooser=YOU, their_own=False))
        if is_remembered:
            discarding = line.scope.remembered.add_results(discarding)
        whole = in_sequence(Reveal(hand) if is_revealed else LookAt(hand), discarding)
        if shown is None:
            return whole
        return Naming(Pick(_hand(who), count=shown, chooser=who, purpose="reveal"), "shown", whole)

    return for_each_player(line, players, chosen_by_you)


def _discard_unless(line: Line, pick: Pick) -> Effect:
    """ "Discard two cards unless you discard an artifact card"."""
    wanted = line.filter("UnlessType")
    return for_each_player(
        line,
        pick.chooser,
        lambda who: May(
            Discard(replace(pick, filter=wanted, count=ONE, chooser=who, openly=True)),
            who,
            Discard(replace(pick, chooser=who)),
        ),
    )


def _hand(players: Selector) -> Selector:
    return cards_in(("hand",), players)


@effect("RevealHand")
def _reveal_hand(line: Line) -> Effect:
    players = line.players()
    hand = (
        Those(_hand(players), line.filter("RevealType"))
        if line.has("RevealType")
        else _hand(players)
    )
    showing = LookAt(hand) if line.flag("Look") else Reveal(hand)
    noting = line.scope.remembered.add(players) if line.flag("RememberRevealedPlayer") else NOTHING
    return in_sequence(
        recording(line, showing, "RememberRevealed", imprint="ImprintRevealed"), noting
    )


@effect("Reveal")
def _reveal(line: Line) -> Effect:
    players = line.players()
    what: Selector
    if line.has("RevealDefined"):
        what = line.scope.objects(line.need("RevealDefined"))
    elif line.has("RevealAllValid"):
        what = Those(_hand(players), line.filter("RevealAllValid"))
    else:
        is_any, at_random = line.flag("AnyNumber"), line.flag("Random")
        count = ANY_NUMBER if is_any else line.amount("NumCards")
        up_to = is_any or (
            (is_one(count) or says(line, "reveal up to"))
            and not at_random
            and line.flag("Optional")
        )
        hands, wanted = Every(zones=("hand",)), line.filter("RevealValid")
        what = Pick(hands, wanted, count, up_to, players, True, at_random, purpose="reveal")
    is_private = says(line, "look at") and not says(line, "reveal")
    if is_private and isinstance(what, Pick):
        what = replace(what, openly=False)
    return line.remembering(LookAt(what) if is_private else Reveal(what), "RememberRevealed")


@effect("LookAt")
def _look_at(line: Line) -> Effect:
    if line.peek("Defined") == "Remembered":  # in a loop of choices that need never end
        line.refuse("Defined", "Remembered")
    return LookAt(line.objects())
