"""Replacement effects, restrictions and counters that scripts write in a roundabout way."""

from __future__ import annotations

from apnap.formats.forge.translate.respelling import respell, without

_ENDS = r"^SVar:\w+:DB\$ ChangeZone(?=.*Defined\$ Self)(?=.*Origin\$ Command).*$"
_OWN_EFFECT = (
    r"^SVar:(\w+):DB\$ Effect.*RememberObjects\$ Self.*\n"
    r"SVar:\w+:Event\$ Moved.*\nSVar:\w+:(?=DB\$ PutCounter)"
)
_AT_ONCE = ((_OWN_EFFECT, r"SVar:\1:"), without(r"SubAbility\$ DBExile"), (_ENDS, ""))

# CR 707.9e-f: what a copy gets only if it has some type is part of the same replacement effect.
respell("effect Effect as a permanent enters", "loyalty counter on it if it's a", *_AT_ONCE)
respell(
    "effect Effect as a permanent enters",
    "if it's a creature, it enters with [^.]* has changeling",
    *_AT_ONCE,
    without(r"AddKeywords\$ Changeling"),
    (
        r"Defined\$ ReplacedCard(.*)$",
        (
            r"Defined$ ReplacedNewCard.Creature\1 | SubAbility$ Shift\n"
            "SVar:Shift:DB$ Clone | Defined$ Self | AddKeywords$ Changeling"
            " | ConditionDefined$ ReplacedCard | ConditionPresent$ Creature"
        ),
    ),
)
respell(
    r"effect \w+ as a permanent enters as a copy",
    r"^as [^,]* enters, (you may )?exile",
    ("ETBReplacement:Copy", "ETBReplacement:Other"),
)
respell(
    "effect SacrificeAll in place of a change of zone",
    r"would enter, instead sacrifice [^.]*, then put",
    (r"^R:Event\$ Moved", r"\g<0> | ReplacementResult$ Updated"),
)
respell(
    "effect Reveal in place of a change of zone",
    "reveal that card and put it on top of your library",
    (r"^SVar:(\w+):DB\$ Reveal.*\nSVar:\w+:(DB\$ ChangeZone)", r"SVar:\1:\2 | Reveal$ True"),
)
respell(
    "static ability of a spell that names no zone",
    "this way and it would be put into your graveyard",
    (r"(R:Event\$ Moved \| ValidLKI\$ Card\.)", r"\1Self+"),
)
respell(
    r"parameter DamageDone\.ReplaceWith",
    "prevent that damage",
    (r"Prevent\$ True(?=.*ReplaceWith)", "PreventionEffect$ True | AlwaysReplace$ True"),
)
respell(
    r"parameter AddCounter\.ReplaceWith",
    "and you can't get additional",
    (r"^SVar:(\w+):DB\$ ImmediateTrigger.*AfterReplacement.*\nSVar:\w+:", r"SVar:\1:"),
)
respell(
    r"parameter etbCounter\..* — .*",
    "",
    (r"^(K:etbCounter:\w+:\w+):(?=[^:]* — )", r"\1:no Condition:"),
)
respell(r"parameter CanAttackDefender\.ValidCards", "", (r"(Defender \| ValidCard)s", r"\1"))
respell(
    r"parameter CantBlockBy\.ValidAttackerRelative",
    "the enchanted creature's toughness",
    ("ValidAttackerRelative", "ValidAttacker"),
    (r"Count\$CardToughness", "Enchanted$CardToughness"),
)
respell(
    r"parameter DealDamage\.NumDmg=other than what is divided",
    "if this spell was kicked, it deals",
    (r"NumDmg\$ \d+(?=.*DividedAsYouChoose\$ (\w+))", r"NumDmg$ \1"),
)
respell(
    r"parameter DealDamage\.DividerOnResolution",
    "",
    without("OptionalDecider"),
    ("DividerOnResolution", "DividedBy"),
)
respell(
    r"parameter PutCounter\.Defined",
    "",
    (r"^(?=.*DB\$ PutCounter.*Choices\$)(.*) \| Defined\$ Chosen\w+", r"\1"),
)
respell(
    r"parameter Tap\.AlwaysRemember",
    "they don't untap",
    (r"(RememberTapped|AlwaysRemember)\$ True", "RememberTapped$ True | AlwaysRemember$ True"),
)
respell(
    r"parameter Untap\.Defined=\w+",
    "that player untaps an? ",
    ("UntapUpTo", "UntapExactly"),
)
# CR 610.4: "until" needs no effect to bring it back.
respell(
    r"parameter Phases\.WontPhaseInNormal",
    r"phases? (them )?out until [^.]* leaves the battlefield",
    (r"WontPhaseInNormal\$ True \| ConditionPresent\$ Card\.Self", "Duration$ UntilHostLeavesPlay"),
    (
        (
            r" \| SubAbility\$ \w+(.*)\nSVar:\w+:DB\$ Effect.*ForgetOnPhasedIn\$ True(.*)\n"
            r"SVar:.*IsImprinted.*\nSVar:\w+:DB\$ Phases \| Defined\$ \w+( \| Tapped\$ True)?.*"
        ),
        r"\1\2\3",
    ),
    (_ENDS, ""),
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
# Two variables have one name, and so the later has taken the earlier's place.
respell(
    "effect ChangeZone as a permanent enters",
    "that creature enters tapped",
    (r"SubAbility\$ (\w+)\nSVar:\1:(?=DB\$ Tap)", r"SubAbility$ TappedToo\nSVar:TappedToo:"),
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
