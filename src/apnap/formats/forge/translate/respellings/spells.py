"""Casting, copying and taking over spells, and the leave to play or see a card."""

from apnap.formats.forge.translate.mending import amend, respell, without

amend(
    "permanent spell from your graveyard",
    (r"(Affected\$ Permanent\.non(?:(?!You)\S)+)( .*MayPlay\$)", r"\1+YouOwn\2"),
)
amend(
    "from your graveyard: you may play it",
    (r"(Defined\$ ExiledCards \|) ValidSA\$ Spell \|(?!.*Optional)", r"\1 Optional$ True |"),
)
respell(
    r"parameter ControlSpell\.Mode=Exchange",
    "you may exchange control of .* and that spell. if you do, you may choose new targets",
    (
        r"DB\$ ControlSpell.*",
        (
            "DB$ ExchangeSpellAndRetarget | Spell$ TriggeredSpellAbility | Permanent$ Self | "
            "Chooser$ "
            "You"
        ),
    ),
    (r"^SVar:\w+:DB\$ (ChangeTargets|Cleanup).*$", ""),
)
respell(
    r"parameter ChangeTargets\.Chooser",
    r"exchange control of target noncreature spell and target creature\. then the spell's "
    r"controller",
    without("ImprintCards"),
    (r"^SVar:\w+:DB\$ (?!Pump \| ValidTgts).*$", ""),
    (
        r"DB\$ Pump \| ValidTgts\$ Creature.*",
        "DB$ ExchangeSpellAndRetarget | ValidTgts$ Creature | Spell$ ParentTarget",
    ),
)
respell(
    r"parameter Play\.Destination",
    "if you cast a creature spell this way, it gains haste",
    (
        r"Valid\$ Card\.Self (.*)\| ValidZone\$ Exile \| Destination\$ Battlefield",
        r"Defined$ Self \1| RememberPlayed$ True",
    ),
    (
        r"Defined\$ Self( \| KW\$ Haste.*ConditionDefined\$) Self",
        r"Defined$ Remembered\1 Remembered",
    ),
)
amend(
    "copy target spell you control. you may choose new targets",
    (r"CopySpellAbility(?!.*MayChooseTarget)", r"\g<0> | MayChooseTarget$ True"),
)
amend(
    "you may look at the top card of your library any time",
    (r"MayLookAt\$ Player", "MayLookAt$ You"),
)
amend("you may play one of those cards without paying", without(r"ValidSA\$ Spell"))

# The token is created at once: no copy of the spell goes on the stack (CR 111.2).
amend(
    "create a token that's a copy of it, except",
    (
        r"CopySpellAbility(.* Defined\$) TriggeredSpellAbility",
        r"CopyPermanent\1 TriggeredCard",
    ),
)

# The permission outlasts the permanent that gave it.
amend(
    "from their hand. you may play that card for as long as it remains exiled",
    (r"^SVar:TrigExile:.*RememberChanged\$ True$", r"\g<0> | SubAbility$ Permit"),
    (
        r"^S:(Mode\$ Continuous \| MayPlay.*)\n(?:.*\n){3}(?=SVar:DBCleanup)",
        (
            r"SVar:Permit:DB$ Effect | RememberObjects$ Remembered | StaticAbilities$ Permission"
            r" | Duration$ Permanent | ForgetOnMoved$ Exile | SubAbility$ DBCleanup\n"
            r"SVar:Permission:\1\n"
        ),
    ),
)

# It is the spell that must have the mana value, whichever part of its card that is (CR 601.3e).
amend(
    "you may cast a spell with mana value equal to",
    (
        r"^SVar:TrigChoose:.*Graveyard \| Choices\$ Card\.YouCtrl\+cmcEQX.*\nSVar:\w+:",
        "SVar:TrigChoose:",
    ),
    (
        r"Defined\$ ChosenCard \| ValidSA\$ Spell",
        "Valid$ Card.YouOwn | ValidZone$ Graveyard | ValidSA$ Spell.cmcEQX",
    ),
)
