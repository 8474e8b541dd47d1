"""Scripts that reach other objects or players than their card does."""

from apnap.formats.forge.translate.respelling import amend, without

amend(
    "enters, each opponent loses 1 life and you gain 1 life. scry",
    (r"ValidTgts\$ Opponent", "Defined$ Opponent"),
)
amend(
    "enters, put a +1/+1 counter on target creature.\\n{4}{w}",
    (r"ValidTgts\$ Creature\.YouCtrl", "ValidTgts$ Creature"),
)
amend(
    "if a red instant or sorcery spell you control",
    (r"(?:Instant|Sorcery)[.+]YouCtrl(?=[, ])", r"\g<0>+Red"),
)
amend(
    "whenever you sacrifice another permanent",
    (r"Sacrificed \| ValidCard\$ Permanent(?= \|)", r"\g<0>.Other"),
)
amend(
    "up to one other target enchantment or creature",
    (r"ValidTgts\$ Enchantment,Creature", "ValidTgts$ Enchantment.Other,Creature.Other"),
)
amend(
    "any target other than that permanent",
    (r"Planeswalker\.!TriggeredTarget(?= \|)", r"\g<0>,Battle.!TriggeredTarget"),
)
amend(
    "that creature deals damage equal to its power to",
    (r"DB\$ DealDamage \| Defined\$ Self(?!.*DamageSource)", r"\g<0> | DamageSource$ Targeted"),
)
amend(
    "double target creature's power and toughness until",
    (r"ValidTgts\$ Creature\.YouCtrl(?=.*NumAtt\$ Double)", "ValidTgts$ Creature"),
)
amend(
    "from among cards in your graveyard that were put there",
    (r"Affected\$ Creature\.nonLand(?!\S*You)", r"\g<0>+YouOwn"),
)
amend(
    "add the number of creature cards in your graveyard",
    (
        r"Count\$ThisTurnEntered_Graveyard_from_Battlefield_(Creature\.YouOwn)",
        r"Count$ValidGraveyard \1+ThisTurnEnteredFrom_Battlefield",
    ),
)
amend(
    "target players may each search their library",
    (r"SP\$ ChangeZone(?!.*DefinedPlayer)", r"\g<0> | DefinedPlayer$ Targeted"),
)
amend(
    "if you weren't the starting player. then that creature deals",
    without("RememberTargets", r"SubAbility\$ DBCleanup"),
    (r"DamageSource\$ Remembered", "DamageSource$ ParentTarget"),
    (r"Remembered(?=\$CardPower)", "ParentTargeted"),
    (r"^SVar:DBCleanup:.*\n", ""),
)

# The damage is dealt by what the ability triggered on, and not by the ability's source.
for phrase, source in (
    ("a dragon you control attacks, it deals", "TriggeredAttackerLKICopy"),
    ("whenever equipped creature becomes blocked, it deals", "TriggeredAttackerLKICopy"),
    ("when it leaves the battlefield, it deals", "TriggeredCardLKICopy"),
):
    amend(
        phrase,
        (
            r"DB\$ (?:DealDamage|DamageAll)(?!.*DamageSource).*NumDmg\$ \d",
            rf"\g<0> | DamageSource$ {source}",
        ),
    )
