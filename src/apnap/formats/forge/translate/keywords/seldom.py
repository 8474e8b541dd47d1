"""Keywords that a single set, or a handful of cards, have."""

from collections.abc import Sequence
from dataclasses import replace

from apnap.engine.mechanics.amounts import Measured
from apnap.engine.mechanics.conditions import Compare, Exists, Untrue
from apnap.engine.mechanics.cost_parts import PayWith
from apnap.engine.mechanics.drawing import Draw, Search
from apnap.engine.mechanics.establishing import Enact, Establish
from apnap.engine.mechanics.filters import (
    IS_CREATURE,
    Among,
    Has,
    HasKeyword,
    IsSubtype,
    IsType,
    Not,
    OwnedBy,
)
from apnap.engine.mechanics.flow import If
from apnap.engine.mechanics.keyword_abilities import (
    ITSELF,
    YOURS,
    Cycling,
    Equip,
    Protection,
    Shorthand,
)
from apnap.engine.mechanics.looking_back import TimesThisTurn
from apnap.engine.mechanics.measures import MANA_VALUE
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.patterns import DamageEvent, Moves, On, StepBegins, While
from apnap.engine.mechanics.plays import AnnouncedX, HasSorceryTiming
from apnap.engine.mechanics.rare.attaching import CouldBeAttachedTo
from apnap.engine.mechanics.rare.cipher import Encode
from apnap.engine.mechanics.rare.lockstep import MovesAtOnce
from apnap.engine.mechanics.rare.stack_effects import KeepLastKnown
from apnap.engine.mechanics.relations import Shares
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import Modify, Prevent
from apnap.engine.mechanics.selectors import (
    HOST,
    OPPONENTS,
    SOURCE,
    YOU,
    AsTheyAre,
    Every,
    Noted,
    Pick,
    Targeted,
    Those,
)
from apnap.engine.mechanics.stack_effects import CopySpell
from apnap.engine.mechanics.tapping import Attach
from apnap.engine.mechanics.tokens import Exceptions
from apnap.engine.mechanics.zone_changes import Arrival, Move
from apnap.engine.state.abilities import (
    FOREVER,
    Ability,
    Activated,
    CastOption,
    Cost,
    Target,
    Triggered,
)
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import ANYTHING, ONE, Amount, Effect, Number
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.delaying import FATES, later
from apnap.formats.forge.translate.keywords.common import Meaning, enters_with, keyword_cost
from apnap.formats.forge.translate.keywords.parts import (
    ENTERS,
    PLUS_ONE,
    YOUR_UPKEEP,
    is_some,
    named,
    numbered,
    plain,
    priced,
    times_paid,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect, keyword
from apnap.formats.forge.translate.scope import Scope

_NOT_EPIC = "without epic"
_IN_HASTE = "as though it had flash"


@plain("Ravenous")
def _ravenous(scope: Scope) -> Meaning:
    """CR 702.156a."""
    x = Measured(AnnouncedX(), SOURCE)
    is_sated = Compare(x, ">=", Number(5))
    return [enters_with(PLUS_ONE, x), Triggered(ENTERS, effect=Draw(), condition=is_sated)]


@plain("Cipher")
def _cipher(scope: Scope) -> Meaning:
    """CR 702.99a. It is the last thing that the spell does, so it takes the place of leaving."""
    return [Replacement(Moves(origins=("stack",), resolved=True), Modify(Encode()), own=True)]


@keyword(r"MayFlashSac")
def _flash_until_cleanup(scope: Scope) -> Meaning:
    is_untimely = Untrue(Exists(Those(YOU, HasSorceryTiming())))
    doom = later(StepBegins(("cleanup",)), FATES["SacrificeCtrl"], SOURCE)
    return [
        CastOption(_IN_HASTE, as_instant=True, zones=("hand",), condition=is_untimely),
        Triggered(While(ENTERS, is_some(times_paid(_IN_HASTE))), immediate=True, effect=doom),
    ]


@priced("Transfigure")
def _transfigure(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.71a."""
    peer = all_of(IS_CREATURE, Has(MANA_VALUE, "=", Measured(MANA_VALUE, SOURCE)))
    search = Search(Move(Noted("found"), "battlefield"), peer)
    return [
        Activated(replace(cost, parts=(*cost.parts, PayWith("sacrifice"))), True, effect=search)
    ]


@numbered("Absorb")
def _absorb(scope: Scope, amount: Amount) -> Meaning:
    """CR 702.64a."""
    return [Replacement(DamageEvent(to=ITSELF), Prevent(amount))]


@priced("Fortify")
def _fortify(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.67a."""
    land = Target(all_of(IsType(("land",)), YOURS))
    return [Activated(cost, True, name="fortify", effect=Attach(Targeted()), targets=(land,))]


@keyword(r"Bloodthirst:X")
def _bloodthirst_x(scope: Scope) -> Meaning:
    """CR 702.54b."""
    dealt = TimesThisTurn(DamageEvent(to=Among(OPPONENTS)), total=True)
    return named(scope, "Bloodthirst", [enters_with(PLUS_ONE, dealt)])


@keyword(r"Equip:([^:]+):::AlternateCost\$ ([^:]+)")
def _equip_either_way(scope: Scope, first: str, second: str) -> Meaning:
    return [Equip(keyword_cost(scope, text)) for text in (first, second)]


@keyword(r"TypeCycling:([^:]+):([^:]+):[a-z ]+")
def _typecycling_described(scope: Scope, valid: str, cost: str) -> Meaning:
    return [Cycling(keyword_cost(scope, cost), scope.filter(valid))]


@keyword(r"DeckLimit:\d+:A deck can have up to \w+ cards named CARDNAME\.")
def _several_in_a_deck(scope: Scope) -> Meaning:
    """CR 113.6n. Legality takes the number from the card's text."""
    return [Shorthand("several in a deck")]


@keyword(r"Protection from colorsYouCtrl")
def _protection_from_your_colors(scope: Scope) -> Meaning | None:
    is_own = "Affected$ Card.Self | AddKeyword$ Protection from" in str(scope.unit.face.lines)
    return [Protection(Shares("color", Every(YOURS)))] if is_own else None


@keyword(r"Protection from cardColors")
def _protection_from_its_colors(scope: Scope) -> Meaning:
    return [Protection(Shares("color"))]


@plain("Epic")
def _epic(scope: Scope) -> Meaning:
    """CR 702.50. The copies are marked, in place of losing the keyword."""
    marked = Exceptions(abilities=(Shorthand(_NOT_EPIC),))
    copying = CopySpell(SOURCE, new_targets=True, exceptions=marked)
    legacy = (
        Rule("cant_cast", ANYTHING, Among(YOU)),
        Triggered(YOUR_UPKEEP, effect=copying, text="Epic"),
    )
    resolves = On(("resolve",), other=all_of(ITSELF, Not(HasKeyword(_NOT_EPIC))))
    return [
        Triggered(
            resolves,
            immediate=True,
            effect=in_sequence(KeepLastKnown(), Enact(legacy, FOREVER)),
            zones=("stack",),
        )
    ]


@keyword(r"Encore:X:XAlternative\$ Number\$ConvertedManaCost")
def _encore_for_mana_value(scope: Scope) -> Sequence[Ability | str]:
    return keyword.translate(scope, "Encore:ConvertedManaCost")


@keyword(r"(Bestow:[^:]+):GainControl")
def _bestow_with_a_hint(scope: Scope, text: str) -> Sequence[Ability | str]:
    """The last field is a hint to Forge's AI."""
    return keyword.translate(scope, text)


@priced("Aura swap")
def _aura_swap(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.65."""
    other = Noted("other aura")
    fitting = all_of(IsSubtype("Aura"), CouldBeAttachedTo(HOST))
    moves = (
        Move(other, "battlefield", ("hand",), arrival=Arrival(attached_to=HOST)),
        Move(SOURCE, "hand", ("battlefield",)),
    )
    pick = Pick(Every(OwnedBy(YOU), ("hand",)), fitting, up_to=True)
    is_yours = Exists(Those(AsTheyAre(SOURCE), OwnedBy(YOU)))
    swapping = If(is_yours, Naming(pick, other.name, If(Exists(other), MovesAtOnce(moves))))
    return [Activated(cost, effect=swapping)]


@effect.shape("Pump")
def _returns_as_you_untap(line: Line) -> Effect | None:
    if "During your next untap step, as you untap your permanents, return" not in (
        line.peek("KW") or ""
    ):
        return None
    line.take("KW")
    line.expect(Defined="Self", Duration="Permanent")
    back = Triggered(StepBegins(("untap",), Among(YOU)), immediate=True, effect=FATES["Hand"])
    return Establish(back, FOREVER, ONE, SOURCE)
