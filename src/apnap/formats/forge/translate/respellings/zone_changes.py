"""How cards are moved, what is seen of them, and what becomes of them later."""

from apnap.formats.forge.translate.mending import (
    adding,
    amend,
    respell,
    supply,
    with_step,
    without,
    without_variables,
)

_STEP_FIRST = r"^SVar:(\w+):(DB\$ {})"

amend(
    "this turn, return it to the battlefield tapped",
    (r"Destination\$ Battlefield \| Defined\$ TriggeredCard$", r"\g<0> | Tapped$ True"),
)
amend(
    "reveals each nonland card in their hand. you choose one of those cards. exile",
    (r"Chooser\$ You(?!.*AlreadyRevealed)", r"\g<0> | AlreadyRevealed$ True"),
)
amend(
    "exile it at the beginning of your next upkeep", (r"AtEOT\$ Exile\b", "AtEOT$ YourExileUpkeep")
)
respell(
    "defined Targeted",
    "it enters with .* additional",
    (
        (
            r"^(.*\$ Effect) \| RememberObjects\$ Targeted(?: & Self)?(.*?)ExileOnMoved\$ "
            r"Graveyard(?:,Stack)?((?s:.*?)DB\$ ChangeZone.*?) \| (ValidTgts\$ [^|\n]*?)(?= \||$)"
        ),
        (
            r"\1 | \4 | TgtZone$ Graveyard | RememberObjects$ Targeted\2ExileOnMoved$ Graveyard\3 "
            r"| "
            r"Defined$ Targeted"
        ),
    ),
)
respell(
    r"parameter ChangeZone\.ForgetOtherTargets",
    "its controller reveals their hand and exiles all cards from it",
    without("ForgetOtherTargets", r"DefinedPlayer\$ RememberController"),
    (
        (
            r"^SVar:(\w+):(DB\$ ChangeZoneAll.*?)( \| ConditionDefined\$ \w+ \| ConditionPresent\$ "
            r"\w+)"
        ),
        (
            r"SVar:\1:DB$ RevealHand | Defined$ RememberedController\3 | SubAbility$ ExileThem"
            r"\nSVar:ExileThem:\2\3 | Defined$ RememberedController"
        ),
    ),
)
amend(
    "battlefield transformed under your control",
    (r"Origin\$ Exile \| Destination\$ Battlefield(?!.*GainControl)", r"\g<0> | GainControl$ True"),
)
amend(
    "it enters with an additional loyalty counter on it for each",
    (
        r"RememberChanged\$ True \| SubAbility\$ DBCounter",
        "WithCountersType$ LOYALTY | WithCountersAmount$ X",
    ),
    (r"^SVar:(?:DBCounter|DBCleanup):.*\n", ""),
)
amend(
    "if you controlled it, return it to the battlefield tapped",
    (r"GainControl\$ True(?!.*Tapped)", r"\g<0> | Tapped$ True"),
)
supply("can't be regenerated", "", adding("Destroy|DestroyAll", "NoRegen$ True"))
supply(
    "under your control",
    "",
    (r"Origin\$ Exile \| Destination\$ Battlefield", r"\g<0> | GainControl$ True"),
)
supply(
    "face down",
    "from your hand face down",
    (r"Origin\$ Hand \| Destination\$ Exile", r"\g<0> | ExileFaceDown$ True"),
)
supply(
    "face down",
    "look at target opponent's hand and exile those cards face down",
    (
        (
            r"^A:AB\$ ChangeZoneAll(.*) \| ChangeType\$ Card \|"
            r"(.*Destination\$ Exile.*SubAbility\$ \w+)"
        ),
        (
            r"SVar:Hide:DB$ ChangeZoneAll | Defined$ Targeted | ExileFaceDown$ True"
            r" | ChangeType$ Card |\2"
            r"\nA:AB$ RevealHand\1 | Look$ True | SubAbility$ Hide"
        ),
    ),
)
supply(
    "reveal",
    "you may reveal your hand and put",
    (
        _STEP_FIRST.format("ChangeZoneAll"),
        r"SVar:\1:DB$ RevealHand | SubAbility$ Next\nSVar:Next:\2",
    ),
)
supply(
    "reveal",
    "then that player reveals their hand",
    (
        _STEP_FIRST.format(r"ChangeZoneAll \| Defined\$ (\w+).*Graveyard,Hand"),
        r"SVar:\1:DB$ RevealHand | Defined$ \3 | SubAbility$ Next\nSVar:Next:\2",
    ),
)
amend(
    "exile it at the beginning of the next end step.\\nflashback",
    (r"AtEOT\$ Sacrifice", "AtEOT$ Exile"),
)
respell(
    r"parameter TwoPiles\.Zone=other.*",
    "in your graveyard into two piles",
    (r"Origin\$ Library", "Origin$ Graveyard"),
)
respell(
    "loop over what should happen at once",
    "for each attacking creature, its owner puts it on [a-z ]*top or bottom",
    (
        r"Pump \| ImprintCards\$ ([^|]*) \|.*",
        r"RepeatEach | DefinedCards$ \1 | RepeatSubAbility$ DBTop",
    ),
    with_step(
        "DBTop",
        "ChangeZone | Defined$ Remembered | Origin$ Battlefield | Destination$ Library"
        " | DestinationAlternative$ Library | LibraryPositionAlternative$ -1"
        " | AlternativeDecider$ RememberedOwner",
    ),
    without_variables(r"DBRepeat\w+", "DBChoose", "DBBottom", "DBCleanup", "Z"),
)

# CR 603.7b: it is one delayed ability, which triggers once, however control is lost.
respell(
    r"parameter Cleanup\.ClearTriggered",
    "next end step. sacrifice the creature when you lose control of",
    (
        r"^(SVar:TrigDelay2?:)DB\$ DelayedTrigger \| (.*?) \| RememberObjects.*$",
        r"\1\2 | OneOff$ True | Execute$ TrigSac",
    ),
    (r"SubAbility\$ TrigDelay$", "SubAbility$ DBCleanup2"),
    ("StrictlySelf", "EffectSource"),
    with_step("TrigSac", "SacrificeAll | Defined$ Remembered | Controller$ You"),
    with_step(
        "DBCleanup2",
        "Effect | Triggers$ TrigDelay,TrigDelay2 | RememberObjects$ Remembered"
        " | Duration$ Permanent | SubAbility$ DBCleanup",
    ),
)
