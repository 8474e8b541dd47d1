"""Scripts that keep their own books of what the engine knows, or that lose track in them."""

import re
from collections.abc import Iterator

from apnap.formats.forge.translate.mending import amend, mends, respell, without

_STATIC_TRIGGERS = r"^T:.*Static\$ True.*$"

respell(
    'script that leaves out "entered from"',
    "if it entered from your library or was cast from your library",
    (r"TriggeredCardLKI\$Valid Card\.inZoneLibrary", "Count$EnteredFromYourLibrary"),
)
respell(
    r"parameter LandPlayed\.Static=in every zone",
    "if you didn't play a card from exile this turn",
    (r"^(T:.*Static\$ True|SVar:\w+:DB\$ StoreSVar).*$", ""),
    (r"^SVar:(\w+):Number\$0", r"SVar:\1:Count$LandsPlayedFromExile"),
)

_NO_BOOKS = (r"^(T:.*Static\$ True|SVar:\w+:DB\$ (StoreSVar|Cleanup|Pump \| Remember)).*$", "")
respell(
    r"parameter SpellCast\.Static=in every zone",
    "unless that player cast a spell or put a nontoken permanent onto the battlefield during",
    _NO_BOOKS,
    (r"^SVar:\w+:DB\$ Pump.*$", ""),
    (r"Player\.!IsRemembered", "Player.!wasBusyInTheirLastTurn"),
)
respell(
    "target unlike its text: yours",
    "in your graveyard that wasn't put there this combat",
    (r"^(T:.*Static\$ True|SVar:\w+:DB\$ (Cleanup|PumpAll)).*$", ""),
    ("IsRemembered", "YouOwn+!arrivedThisCombat"),
)
respell(
    r"parameter Effect\.\w+|filter Effect",
    r"you've (cast|cycled) .* named .* this game",
    (r"Count\$ValidCommand Effect\.YouCtrl\+named", "Count$Markers "),
)
respell(
    r"parameter (DamageDone|Effect)\..*|player property HasCardsInCommand",
    "dealt combat damage this game by a creature named",
    (_STATIC_TRIGGERS, ""),
    (r"^SVar:\w+:DB\$ Effect.*$", ""),
    (r"HasCardsInCommand_[^|\n]*_GE1", "wasDealtCombatDamageThisGameByNamesake"),
)
respell(
    r"parameter TurnFaceUp\..*",
    "you turned a permanent face up this turn",
    (_STATIC_TRIGGERS, ""),
    (r"^SVar:\w+:DB\$ (Pump \| ImprintCards|Cleanup \| ClearImprinted).*$", ""),
    (r"Count\$ImprintedSize", "Count$YouTurnedFaceUpThisTurn"),
)
for _key, _lead in ((r"IsPresent\$ ", "CheckSVar$ "), (r"Count\$Valid ", "")):
    respell(
        "property EnteredUnder",
        "as long as another .* entered the battlefield under your control this turn",
        (
            _key + r"(\w+)\.(?:(?:Strictly)?(Other\+))?ThisTurnEntered\+EnteredUnder You",
            _lead + r"Count$ThisTurnEntered_Battlefield_\1.\2YouCtrl",
        ),
    )
respell(
    "defined player RememberedOwner",
    "each opponent who does can't attack you",
    (r"RememberedOwner\.Opponent", "Player.Opponent+IsRememberedOrController"),
)
amend(
    "artifacts they controlled that were put into a graveyard this way",
    (
        r"Count\$ValidGraveyard Artifact\.IsRemembered",
        "Count$ThisTurnEntered_Graveyard_from_Battlefield_Card.targetedBy",
    ),
    without("RememberTargets"),
)
amend(
    "return each other card exiled with",
    (r"^(T:.*Static\$ True|SVar:(DBForget|DBCleanImprinted):).*$", ""),
    (r"Defined\$ Imprinted \| SubAbility\$ DBCleanup", "Defined$ ExiledWith | SubAbility$ DBExile"),
    (r"^SVar:DBCleanup:.*$", ""),
    without(r"Imprint\$ True"),
    (r"Imprinted\.ExiledWithSource", "ExiledWith"),
)
amend(
    "if you've cycled a card named",
    (
        r"^(T:Mode\$ Cycled \| ValidCard\$ Card\.Self)(.*)DBEffect",
        r"\1 | Static$ True | Execute$ DBEffect\n\1\2DBBranch",
    ),
    without(r"SubAbility\$ DBBranch"),
)
respell(
    r"parameter ChangeZone\.ImprintLast",
    "of the last creature card exiled with",
    without("Unimprint", "ImprintLast"),
    (r"^(T:.*Static\$ True|SVar:DBCleanup:).*$", ""),
    (r":Imprinted\$", ":LastImprintedCreature$"),
    (r"SVarCompare\$ EQ1", "SVarCompare$ GE1"),
)
respell(
    r"parameter Countered\.ValidSA",
    "if a creature spell you cast this turn was countered by a spell or ability an opponent",
    _NO_BOOKS,
    (r"^SVar:(\w+):Number\$0", r"SVar:\1:Count$OpponentsCountered Creature.wasCastByYou"),
)
respell(
    r"parameter Destroyed\.Static=in every zone",
    "if a noncreature permanent under your control was destroyed this turn by a spell",
    _NO_BOOKS,
    (r"Remembered\$Amount", "Count$OpponentsDestroyed Permanent.nonCreature+YouCtrl"),
)

# A granted ability keeps its note to itself, or the creature would forget what it had exiled.
amend(
    'has "{1}{u}: exile this creature, then return it',
    without("ForgetOtherRemembered"),
    (
        r"^SVar:.*Defined\$ Remembered.*",
        r"\g<0> | SubAbility$ DBCleanup\nSVar:DBCleanup:DB$ Cleanup | ClearRemembered$ True",
    ),
)

# The counters are counted while the card is still in exile.
amend(
    "where x is the number of voyage counters on it",
    (r"SubAbility\$ DBReturn$", "SubAbility$ Tally"),
    without("RememberLKI"),
    (
        r"^SVar:X:RememberedLKI(.*)$",
        (
            r"SVar:X:Number$0\nSVar:Voyages:Count\1\nSVar:Tally:DB$ StoreSVar | SVar$ X"
            r" | Type$ CountSVar | Expression$ Voyages | ForThisResolution$ True"
            r" | SubAbility$ DBReturn"
        ),
    ),
)

# The player who faces the choice would otherwise take the creature's place in the memory.
amend(
    "that creature's controller faces a villainous choice",
    (r"DefinedCards\$ Targeted", r"\g<0> | UseImprinted$ True"),
    (r"Defined\$ Remembered", "Defined$ Imprinted"),
)

# The reflexive trigger is told how many there were (CR 603.12).
amend(
    "remove all study counters from it. when you do",
    (
        r"(ImmediateTrigger \| ConditionCheckSVar\$) X((?:.*\n){3})SVar:X:",
        r"\1 Y | RememberSVarAmount$ Y\2SVar:X:Count$TriggerRememberAmount\nSVar:Y:",
    ),
)


@mends(r"parameter LandPlayed\.Static=in every zone")
def _count_of_lands(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    """The script keeps a flag for this, which would miss a land played before the card entered."""
    flag = re.search(r"StoreSVar \| SVar\$ (\w+)", script)
    if flag and re.search(r"played a land [^.]*from anywhere other than your hand", text):
        kept = re.sub(r"^(T:.*Static\$ True|SVar:.*StoreSVar).*$", "", script, flags=re.MULTILINE)
        yield kept.replace(
            f"SVar:{flag[1]}:Number$0", f"SVar:{flag[1]}:Count$LandsPlayedFromElsewhere"
        )
