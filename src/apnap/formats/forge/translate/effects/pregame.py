"""What reaches outside the game or comes before it: commanders, companions, wishes and names."""

import re
from dataclasses import replace

from apnap.engine.mechanics.adding_mana import AddMana
from apnap.engine.mechanics.amounts import Arithmetic, Count, Measured
from apnap.engine.mechanics.conditions import AnyTrue, Compare, Exists, Untrue
from apnap.engine.mechanics.drawing import FOUND, Discard, Draw, Reveal, Search, Shuffle
from apnap.engine.mechanics.establishing import IT
from apnap.engine.mechanics.faces import Shows
from apnap.engine.mechanics.filters import Among, HasStatus, IsSubtype, IsType, Named, Not, OwnedBy
from apnap.engine.mechanics.flow import If
from apnap.engine.mechanics.keyword_abilities import Shorthand
from apnap.engine.mechanics.naming import Afterwards, Naming, Perform
from apnap.engine.mechanics.rare.card_naming import ChooseName
from apnap.engine.mechanics.rare.commanding import (
    CommanderColors,
    CommanderMana,
    TimesCastAsCommander,
)
from apnap.engine.mechanics.rare.having_abilities import HasActivatedAbility
from apnap.engine.mechanics.rare.mana_symbols import RepeatsManaSymbol
from apnap.engine.mechanics.rare.pregame import (
    Companion,
    MinimumDeckSize,
    OutsideTheGame,
    StartingLife,
)
from apnap.engine.mechanics.rare.restarting import RestartGame
from apnap.engine.mechanics.rare.seats import StartingPlayer
from apnap.engine.mechanics.selectors import YOU, Every, Noted, Pick, Targeted, Those
from apnap.engine.mechanics.variety import Variety
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.abilities import Target, Triggered
from apnap.engine.state.pregame import PregameAction
from apnap.engine.state.terms import CARD_TYPES, LAND, TYPE_NAMES, names_in
from apnap.engine.state.words import NOTHING, Condition, Effect, Filter, Number, Selector
from apnap.formats.forge.translate.chain import chain_named, rest_of_chain
from apnap.formats.forge.translate.compose import all_of, in_sequence, negated, together
from apnap.formats.forge.translate.effects.common import wanted_together
from apnap.formats.forge.translate.keywords.common import Meaning
from apnap.formats.forge.translate.keywords.parts import ENTERS
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import (
    count,
    effect,
    keyword,
    object_measure,
    object_property,
    player_measure,
)
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.valid import alternatives

_STARTING_DECK = ("library", "command")
_YOUR_HAND = Every(OwnedBy(YOU), ("hand",))
_PICKED = Noted("picked")
_NEW_HAND = (
    "Any time you could mulligan and CARDNAME is in your hand, "
    "you may exile all the cards from your hand, then draw that many cards."
)


def _in_deck(*filters: Filter) -> Selector:
    return Every(all_of(OwnedBy(YOU), *filters), _STARTING_DECK)


def _only(filter_: Filter) -> Condition:
    return Untrue(Exists(_in_deck(negated(filter_))))


_LAND = IsType(("land",))
_SPELLS = _in_deck(Not(_LAND))
_DECK_CONDITIONS: dict[str, Condition] = {
    "DeckSizePlus20": Compare(
        Count(_in_deck()), ">=", Arithmetic(MinimumDeckSize(), "+", Number(20))
    ),
    "UniqueNames": Compare(Variety("names", _SPELLS), ">=", Count(_SPELLS)),
    "UniqueManaSymbols": _only(Not(RepeatsManaSymbol())),
    "SharesCardType": AnyTrue(
        tuple(_only(IsType(("land", name))) for name in names_in(CARD_TYPES & ~LAND, TYPE_NAMES))
    ),
}

object_property.constants({"IsCommander": HasStatus(("commander",))})
object_measure.constants({"CommanderCastFromCommandZone": TimesCastAsCommander()})
player_measure.constants(
    {
        "TotalCommanderCastFromCommandZone": TimesCastAsCommander(),
    }
)
count.constants(
    {
        "Count$TotalCommanderCastFromCommandZone": Measured(TimesCastAsCommander(), YOU),
        "Count$ColorsColorIdentity": Measured(CommanderColors(), YOU),
        "Count$YourStartingLife": StartingLife(),
    }
)
keyword.constants(
    {
        "CARDNAME can be your commander.": [Shorthand("can be your commander")],  # CR 903.3a
    }
)


@keyword(re.escape(_NEW_HAND) + r"(?:\s*\(.*\))?")
def _new_hand(scope: Scope) -> Meaning:
    """CR 103.5b."""
    exchange = Afterwards(Move(_YOUR_HAND, "exile"), IT, Draw(Count(Noted(IT))))
    return [PregameAction("mulligan", exchange)]


@keyword(r"Partner with:([^:]+)(?::[^:]*)?")
def _partner_with(scope: Scope, name: str) -> Meaning:
    """CR 702.124j."""
    search = Search(
        Move(Noted(FOUND), "hand"), Named(name), player=Targeted(), optional=True, reveal=True
    )
    finding = Triggered(ENTERS, effect=search, targets=(Target(zones=("players",)),))
    return [Shorthand("partner with", (replace(finding, text=f"Partner with {name}"),))]


@keyword(r"Companion:Special:(\w+):.*")
def _special_companion(scope: Scope, name: str) -> Meaning | None:
    return [Companion(_DECK_CONDITIONS[name])] if name in _DECK_CONDITIONS else None


@keyword(r"Companion:(?!Special)([^:]+):.*")
def _companion(scope: Scope, valid: str) -> Meaning:
    return [Companion(_only(scope.filter(valid)))]


@object_property(r"cmcM2([01])")
def _parity(scope: Scope, remainder: str) -> Filter | None:
    return object_property.find(scope, "cmcOdd" if int(remainder) else "cmcEven")


@object_property(r"hasAbility Activated")
def _has_activated_ability(scope: Scope) -> Filter:
    return HasActivatedAbility()


@keyword(r"MayEffectFromOpeningHand:(\w+)(:!PlayFirst)?")
def _opening_action(scope: Scope, name: str, unless_first: str | None) -> Meaning | None:
    """CR 103.6."""
    action = chain_named(scope, name)
    plays_later = Exists(Those(YOU, Not(Among(StartingPlayer())))) if unless_first else None
    return None if scope.targets else [PregameAction("opening_hand", action, condition=plays_later)]


def _fetch(among: Selector, wanted: Filter, reveals: bool, is_optional: bool = True) -> Effect:
    pick = Pick(among, wanted, up_to=is_optional, openly=reveals, purpose="wish")
    taking = in_sequence(Reveal(_PICKED) if reveals else NOTHING, Move(_PICKED, "hand"))
    return Naming(pick, _PICKED.name, taking)


def _bring_in(line: Line) -> Effect:
    line.take("Origin")
    line.flag("Hidden")
    to = (
        line.choice("Destination", ("Hand", "Library", "Exile")) or line.need("Destination")
    ).lower()
    up_to = line.flag("Optional") or says(line, "up to [^.]*outside the game")
    line.choice("OptionalDecider", ("You",))
    wanted, number = line.filter("ChangeType"), line.amount("ChangeNum")
    reveals, shuffles = line.flag("Reveal"), line.flag("Shuffle")
    pick = Pick(
        OutsideTheGame(),
        wanted,
        number,
        up_to,
        at_random=line.flag("AtRandom"),
        openly=reveals,
        purpose="wish",
    )
    steps = (
        Reveal(_PICKED) if reveals else NOTHING,
        Move(_PICKED, to, order="random" if shuffles else "chosen"),
        Shuffle() if shuffles else NOTHING,
    )
    return Naming(pick, _PICKED.name, in_sequence(*steps))


@effect.shape("ChangeZone")
def _wish(line: Line) -> Effect | None:
    """CR 400.11b. All that could be fetched belongs to you."""
    if line.peek("Origin") not in ("Sideboard", "Sideboard,Exile") or line.has("Defined"):
        return None
    if line.peek("Destination") != "Hand" or line.has("AtRandom"):
        return _bring_in(line) if line.peek("Origin") == "Sideboard" else None
    among: Selector = OutsideTheGame()
    if "exile" in line.zones("Origin"):
        among = together(among, Every(all_of(OwnedBy(YOU), Not(Shows("face_down"))), ("exile",)))
    line.take("Destination")
    line.flag("Hidden")
    line.choice("ChangeNum", ("1",))
    wanted = line.filter("ChangeType")
    line.flag("Mandatory")
    is_optional = says(line, r"\bmay\b.*outside the game")
    return _fetch(among, wanted, line.flag("Reveal") or says(line, "may reveal"), is_optional)


@effect.shape("ChangeZone")
def _search_in_and_out(line: Line) -> Effect | None:
    """Finds an exact number of cards or none, and leaves them for the instructions that follow."""
    if (
        line.peek("Origin") != "Library,Sideboard"
        or line.has("Destination")
        or not line.flag("Exactly")
    ):
        return None
    line.take("Origin")
    if (
        not line.flag("RememberChanged")
        or not line.flag("Reveal")
        or line.take("Shuffle") != "False"
    ):
        line.refuse("Exactly")
    wanted, number = wanted_together(line, "ChangeType", "ChangeNum")
    found = Noted(FOUND)
    keeping = If(Compare(Count(found), "=", number), line.scope.remembered.add(found))
    return Search(keeping, wanted, number, also=("sideboard",), reveal=True, shuffle="never")


@effect("Learn")
def _learn(line: Line) -> Effect:
    """CR 701.48a."""
    discarded = Pick(_YOUR_HAND, up_to=True, purpose="discard")
    lesson = _fetch(OutsideTheGame(), IsSubtype("Lesson"), True)
    choice = If(Exists(_PICKED), in_sequence(Discard(_PICKED), Draw()), lesson)
    return Perform("learn", Naming(discarded, _PICKED.name, choice), replaceable=True)


@effect("NameCard")
def _name_card(line: Line) -> Effect:
    if line.peek("Defined") == "Player":
        line.refuse("Defined", "several players")
    options = alternatives(line.take("ValidCards") or "Card")
    words = [word for base, rest in options for word in (base, *rest) if word != "Card"]
    types = [word.lower() for word in words if not word.startswith("non")]
    without = [word.removeprefix("non").lower() for word in words if word.startswith("non")]
    if len(options) > 1 or not {*types, *without} <= set(TYPE_NAMES):
        line.refuse("ValidCards")
    shown = line.take("ChooseFromDefinedCards")
    among = None if shown is None else line.scope.objects(shown)
    return ChooseName(tuple(types), tuple(without), line.players(), among)


@effect.shape("Mana")
def _commander_mana(line: Line) -> Effect | None:
    if line.peek("Produced") != "Combo ColorIdentity" or line.has("Amount"):
        return None
    line.put("Produced", "Any")
    adding = effect.translate(line)
    if not isinstance(adding, AddMana):
        line.refuse("Produced", "ColorIdentity")
    return replace(adding, mana=CommanderMana())


@effect("RestartGame")
def _restart(line: Line) -> Effect:
    line.expect(RestrictFromZone="Exile")
    returning = line.need("RestrictFromValid").replace(",Spell,", ",Instant,Sorcery,")
    return RestartGame(
        Every(negated(line.scope.filter(returning)), ("exile",)), rest_of_chain(line)
    )
