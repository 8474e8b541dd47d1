"""Effects whose script has a wrong number, or leaves out a part of the instruction."""

from apnap.formats.forge.translate.respelling import amend, without

amend(
    "remove all rust counters",
    (r"RemoveCounterAll .*RUST", r"\g<0> | AllCounters$ True"),
)
amend(
    "copy target spell you control. you may choose new targets",
    (r"CopySpellAbility(?!.*MayChooseTarget)", r"\g<0> | MayChooseTarget$ True"),
)
amend(
    "5/5 white soldier creature that's still a planeswalker",
    (r"Types\$ Creature,Soldier(?!.*Colors)", r"\g<0> | Colors$ White | OverwriteColors$ True"),
)
amend(
    "you choose a spirit or arcane card",
    (r"Creature\.Spirit,Instant\.Arcane,Sorcery\.Arcane", "Spirit,Arcane"),
)

# The targets are all in one graveyard.
for _count in ("two", "three", "five"):
    amend(
        f"{_count} target cards from an opponent's graveyard",
        (
            r"^(?!.*TargetsWithSame)(.*ValidTgts\$ Card\.OppOwn)",
            r"\1 | TargetsWithSameController$ True",
        ),
    )

# Choices that cannot be declined.
amend("you choose a card from it with mana value 3", (r"MinAmount\$ 0", "Mandatory$ True"))
amend(
    "then return a creature or vehicle card from your graveyard",
    (r"Hidden\$ True \| Optional\$ True", "Hidden$ True | Mandatory$ True"),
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

# The library is shuffled wherever the card goes, and even if none is found.
for _kind in ("a basic plains", "a plains"):
    amend(
        f"for {_kind} card and reveal it. if an opponent controls more lands",
        without(r"Shuffle\$ True"),
        (r"^SVar:DBCleanup:", r"\g<0>DB$ Shuffle | SubAbility$ Forgetting\nSVar:Forgetting:"),
    )

amend(
    "shuffle a card from your hand into your library. if you do, draw two",
    (r"DB\$ DelayedTrigger", r"\g<0> | ConditionDefined$ Remembered | ConditionPresent$ Card"),
)
amend(
    "if it has a counter on it, it also gains",
    (r"Targeted \| ConditionPresent", "Targeted | ConditionDefined$ Targeted | ConditionPresent"),
)
amend(
    "put target face-up card they own in exile",
    (r"Card\.faceUp(?= \|)", r"\g<0>+OwnedBy TriggeredTarget"),
)
amend(
    "destroy up to three other target nonland permanents",
    (r"ValidTgts\$ Permanent\.nonLand(?= \|)", r"\g<0>+Other"),
)
amend(
    "a copy of another target artifact or creature you control",
    (r"Clone \| CloneTarget\$ ParentTarget(?!.*TargetUnique)", r"\g<0> | TargetUnique$ True"),
)
amend(
    "a copy of target creature card in exile with a memory counter",
    (r"Creature\.Legendary\+counters", "Creature.counters"),
)
amend(
    "power 4 or greater, you may return up to one target",
    (r"DB\$ ChangeZone(?!.*Optional)", r"\g<0> | Optional$ True"),
)

# The cards are revealed and not searched, so the opponent cannot fail to find them.
_PASSAGE = (
    "DB$ ChooseCard | Defined$ ChosenPlayer | ChoiceZone$ Library | Mandatory$ True"
    " | ImprintChosen$ True | Choices$"
)
amend(
    "an opponent chooses from among them a creature card, a land card, and",
    (r"NoPeek\$ True", r"\g<0> | RememberRevealed$ True"),
    (
        r"DB\$ ChangeZone \| ChangeType\$ EACH (\S+) & (\S+) & (\S+) .*",
        (
            "DB$ ChoosePlayer | Defined$ You | Choices$ Opponent | SubAbility$ First\n"
            rf"SVar:First:{_PASSAGE} \1+IsRemembered | SubAbility$ Second\n"
            rf"SVar:Second:{_PASSAGE} \2+IsRemembered+!IsImprinted | SubAbility$ Third\n"
            rf"SVar:Third:{_PASSAGE} \3+IsRemembered | SubAbility$ Taking\n"
            "SVar:Taking:DB$ ChangeZone | Defined$ Imprinted | Origin$ Library | Destination$ Hand"
            " | SubAbility$ Shuffling\n"
            "SVar:Shuffling:DB$ Shuffle"
        ),
    ),
)

amend(
    "and all equipment attached to that creature",
    (r"Card\.Equipment\+Attached\b", "Equipment.AttachedTo Targeted"),
)
amend(
    "you may copy the spell countered this way",
    (r"CopySpellAbility(?!.*Optional)", r"\g<0> | Optional$ True"),
)
amend(
    "damage to defending player, where x is the number of cards in their hand",
    (r"TriggeredDefender\b", "TriggeredDefendingPlayer"),
)
amend(
    "return a creature card exiled with this land to the battlefield",
    (r"(Hidden\$ True \| ChangeType\$) Card\.Exiled", r"\1 Creature.Exiled"),
)
amend("return any number of aura cards from your graveyard", without(r"Optional\$ True"))
amend(
    "each commander creature you control deals damage equal to its power",
    (
        r"DB\$ DealDamage \| Defined\$ (\w+) \| DamageSource\$ Valid .*",
        r"DB$ EachDamage | ValidCards$ Creature.IsCommander+YouCtrl | Defined$ \1 | NumDmg$ X",
    ),
    (r"^SVar:X:.*", "SVar:X:Count$CardPower"),
)

# The token's own script has other creature types than the card gives it.
amend("1/1 green elf creature token", (r"g_1_1_elf(?= \|)", r"\g<0> | TokenSubtypes$ Elf"))
amend(
    "legendary 2/1 red monkey pirate",
    (r"TokenScript\$ \w+", r"\g<0> | TokenSubtypes$ Monkey,Pirate"),
)
