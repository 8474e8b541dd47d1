"""What deals damage, to whom, and how it is prevented."""

from apnap.formats.forge.translate.mending import DISAGREES, amend, respell, supply, without

amend(
    "if this spell would deal",
    (r"^SVar:\w+:Event\$ DamageDone(?!.*ActiveZones)", r"\g<0> | ActiveZones$ Stack"),
)
amend("a creature of the chosen type would", (r"(ValidSource\$) Card(?=\.Chosen)", r"\1 Creature"))
amend(
    "or equipped creature becomes blocked, it deals",
    (r"DB\$ DealDamage(?!.*DamageSource)", r"\g<0> | DamageSource$ TriggeredAttackerLKICopy"),
)
respell(
    "ability that a spell is granted",
    "prevent all damage (that would be dealt by )?target instant or sorcery spell",
    (r"StaticAbilities(?=\$ PreventDmg)", "ReplacementEffects"),
    (
        r"^(SVar:PreventDmg):.*$",
        r"\1:Event$ DamageDone | Prevent$ True | ValidSource$ Card.IsRemembered",
    ),
)
amend(
    "damage to defending player, where x is the number of cards in their hand",
    (r"TriggeredDefender\b", "TriggeredDefendingPlayer"),
)
amend(
    "each commander creature you control deals damage equal to its power",
    (
        r"DB\$ DealDamage \| Defined\$ (\w+) \| DamageSource\$ Valid .*",
        r"DB$ EachDamage | ValidCards$ Creature.IsCommander+YouCtrl | Defined$ \1 | NumDmg$ X",
    ),
    (r"^SVar:X:.*", "SVar:X:Count$CardPower"),
)
supply("deals damage", "", (r"DB\$ LoseLife(.*)LifeAmount", r"DB$ DealDamage\1NumDmg"))
respell(
    DISAGREES + "all damage",
    "prevent all damage that would be dealt to other",
    without("IsCombat"),
)
respell(
    DISAGREES + "all damage",
    "prevent all damage that would be dealt to it this turn",
    (r"IsCombat\$ True \| ValidSource\$", "ValidTarget$"),
)
respell(
    r"parameter DamageDone\.ReplaceWith",
    "prevent that damage",
    (r"Prevent\$ True(?=.*ReplaceWith)", "PreventionEffect$ True | AlwaysReplace$ True"),
)
respell(
    r"parameter DealDamage\.DividerOnResolution",
    "",
    without("OptionalDecider"),
    ("DividerOnResolution", "DividedBy"),
)
respell(
    r"parameter DealDamage\.CombatDamage",
    "the next time [^,]* would deal combat damage to an opponent this turn, it deals that damage",
    (
        r"DB\$ DealDamage \| CombatDamage.*\nSVar:\w+:ReplaceCount.*$",
        (
            "DB$ ReplaceEffect | VarName$ Affected | VarValue$ Remembered | SubAbility$ End\n"
            "SVar:End:DB$ ChangeZone | Defined$ Self | Origin$ Command | Destination$ Exile"
        ),
    ),
)
respell(
    r"parameter ChooseCard\.Choices=nothing",
    "the next x damage that would be dealt this turn to target",
    (r"AB\$ ChooseCard(.*) \| Mandatory\$ True \| Defined\$ You", r"AB$ Pump\1"),
)
respell(
    r"parameter ReplaceDamage\.Amount=that counts down",
    "prevent x of that damage, where x is the amount of mana that player paid",
    (
        r"^SVar:(\w+):DB\$ ChooseNumber \| Defined\$ (\w+).*$",
        r"SVar:\1:DB$ DealDamage | PreventedByPayment$ \2",
    ),
    (r"\n.*StoreSVar.*\nSVar:\w+:DB\$ DealDamage(.*NumDmg\$ \d+).*\n.*StoreSVar.*", r"\1"),
    (r"^(R:|SVar:\w+:(DB\$ ReplaceDamage|Count\$ChosenNumber|Number\$0)).*$", ""),
)
amend(
    "is dealt damage, it deals that much damage to any target that isn't",
    (r"DB\$ DealDamage(?!.*DamageSource)", r"\g<0> | DamageSource$ TriggeredTargetLKICopy"),
)
amend(
    "deals damage equal to its power to defending player",
    (r"Player\.attackedBySourceThisCombat", "TriggeredDefendingPlayer"),
)
amend("this turn is dealt to you instead", without(r"Duration\$ UntilHostLeavesPlayOrEOT"))
amend(
    "if a red instant or sorcery spell you control",
    (r"(?:Instant|Sorcery)[.+]YouCtrl(?=[, ])", r"\g<0>+Red"),
)
amend(
    "that creature deals damage equal to its power to",
    (r"DB\$ DealDamage \| Defined\$ Self(?!.*DamageSource)", r"\g<0> | DamageSource$ Targeted"),
)
amend(
    "if you weren't the starting player. then that creature deals",
    without("RememberTargets", r"SubAbility\$ DBCleanup"),
    (r"DamageSource\$ Remembered", "DamageSource$ ParentTarget"),
    (r"Remembered(?=\$CardPower)", "ParentTargeted"),
    (r"^SVar:DBCleanup:.*\n", ""),
)

# An artifact is a permanent, and not a card that deals damage from a hand (CR 109.2).
amend("this turn by artifacts", (r"DamageThisTurn Artifact(?= )", r"\g<0>.inZoneBattlefield"))

# A card that deals damage as it is cycled is no spell (CR 112.1).
_OF_DAMAGE = r"(\$ DamageD.*ValidSource\$ )"
for _phrase in ("instant or sorcery spell", "instant and sorcery spells"):
    amend(_phrase, (_OF_DAMAGE + "Instant,Sorcery", r"\1Spell.Instant,Spell.Sorcery"))
    amend(
        _phrase,
        (_OF_DAMAGE + r"Instant\.([^,|]+),Sorcery\.", r"\1Spell.Instant+\2,Spell.Sorcery+"),
    )

# The shield stays when the creature that it deals damage to has gone.
amend(
    "by sources you don't control. if damage is prevented this way, you may",
    without("ExileOnMoved"),
)

# The creature deals the damage, and not the source of the ability.
amend(
    "when you sacrifice a creature this way, it deals damage",
    (r"DealDamage(?!.*DamageSource)", r"\g<0> | DamageSource$ DelayTriggerRememberedLKI"),
)
amend(
    "you may choose to have it deal damage equal to its power to a target creature",
    (r"DealDamage(?!.*DamageSource)", r"\g<0> | DamageSource$ TriggeredAttackerLKICopy"),
)

# The damage is dealt by what the ability triggered on, and not by the ability's source.
for _phrase, _source in (
    ("a dragon you control attacks, it deals", "TriggeredAttackerLKICopy"),
    ("whenever equipped creature becomes blocked, it deals", "TriggeredAttackerLKICopy"),
    ("when it leaves the battlefield, it deals", "TriggeredCardLKICopy"),
):
    amend(
        _phrase,
        (
            r"DB\$ (?:DealDamage|DamageAll)(?!.*DamageSource).*NumDmg\$ \d",
            rf"\g<0> | DamageSource$ {_source}",
        ),
    )
