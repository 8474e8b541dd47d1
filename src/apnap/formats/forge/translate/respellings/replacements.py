"""Replacement effects that scripts write in a roundabout way."""

from apnap.formats.forge.translate.mending import ENDING_STEP, amend, respell, without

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
    r"parameter AddCounter\.ReplaceWith",
    "and you can't get additional",
    (r"^SVar:(\w+):DB\$ ImmediateTrigger.*AfterReplacement.*\nSVar:\w+:", r"SVar:\1:"),
)
respell(
    "filter AtLeastAsManyLand",
    "puts that land onto the battlefield then sacrifices a land",
    (
        r"^(R:Event\$ Moved) .*?( \| Description)",
        r"\1 | ForRivalWithAsMany$ Land | Afterwards$ SacLand\2",
    ),
    (r"^SVar:MoveToPlay:.*\n", ""),
)

_OWN_EFFECT = (
    r"^SVar:(\w+):DB\$ Effect.*RememberObjects\$ Self.*\n"
    r"SVar:\w+:Event\$ Moved.*\nSVar:\w+:(?=DB\$ PutCounter)"
)
_AS_IT_ENTERS = ((_OWN_EFFECT, r"SVar:\1:"), without(r"SubAbility\$ DBExile"), (ENDING_STEP, ""))
# CR 707.9e-f: what a copy gets only if it has some type is part of the same replacement effect.
respell("effect Effect as a permanent enters", "loyalty counter on it if it's a", *_AS_IT_ENTERS)
respell(
    "effect Effect as a permanent enters",
    "if it's a creature, it enters with [^.]* has changeling",
    *_AS_IT_ENTERS,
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

# It matters who puts the counters (CR 122.6a).
amend(
    "if you would put one or more",
    (r"Event\$ AddCounter(?= \|)(?!.*ValidSource)", r"\g<0> | ValidSource$ You"),
)
