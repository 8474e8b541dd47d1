"""Targets that are not what their text says."""

from __future__ import annotations

from apnap.formats.forge.translate.respelling import respell, without

_UNLIKE = "target unlike its text: "

respell(
    _UNLIKE + "yours",
    r"target (attacking|blocking) \w+ you control",
    (r"ValidTgts\$ \w+\.(\w+\+)?(attacking|blocking)", r"\g<0>+YouCtrl"),
)
respell(
    _UNLIKE + "yours",
    r"target [\w ]+ cards? from your graveyard",
    (r"(ValidTgts\$ \w+\.\w+)(?= \|)(?=.*(Origin\$ Graveyard|your graveyard))", r"\1+YouOwn"),
)
respell(
    _UNLIKE + "yours",
    r"^(?!.*you control).*target \w+ card from your graveyard",
    (r"(ValidTgts\$ \w+)(?= \|.*Origin\$ Graveyard)", r"\1.YouOwn"),
)
respell(
    _UNLIKE + "theirs",
    r"target \w+ an opponent controls",
    (r"ValidTgts\$ \w+(?= \|)", r"\g<0>.OppCtrl"),
)
respell(_UNLIKE + "nontoken", "target nontoken", (r"ValidTgts\$ \w+(?= \|)", r"\g<0>.!token"))
respell(
    _UNLIKE + "opponent",
    "^(?!.*target opponent).*target player",
    (r"ValidTgts\$ Opponent", "ValidTgts$ Player"),
)
respell(
    _UNLIKE + "other",
    r"target creature[^.]*\. another target creature",
    (r"^SVar:.*ValidTgts\$ Creature(?= \||$)", r"\g<0> | TargetUnique$ True"),
)
respell(
    _UNLIKE + "fewer",
    "fights up to one target",
    (r"DB\$ Fight(?= \|)", r"\g<0> | TargetMin$ 0"),
)
respell(
    _UNLIKE + "none needed",
    ": two target",
    (r"TargetMin\$ 0(?= \| TargetMax\$ 2)", "TargetMin$ 2"),
)
respell(
    "script that disagrees with its text: a target of any player's",
    "",
    (r"(ValidTgts\$ [\w.+]+)\+YouCtrl", r"\1"),
)
respell(
    'script that leaves out "any target"',
    "damage to any target",
    (r"ValidTgts\$ Creature,Player(?= \|)", "ValidTgts$ Any"),
)
respell(
    "target that nothing uses",
    "to you and any target",
    (r"(ValidTgts\$ Any.*) \| Defined\$ You", r"\1"),
)
respell(
    "target that nothing uses",
    "in target opponent's graveyard",
    (r"\.OppOwn", ".TargetedPlayerOwn"),
)

# The script has a choice as the ability resolves, where the text has a target (CR 115.1).
respell(
    _UNLIKE + "target",
    r"you may return another target nonland permanent you control to its owner's hand\. if you do",
    (
        r"^SVar:(\w+):AB(\$ .*) \| Cost\$ Return<1/([\w.+]+)[^|\n]*",
        (
            r"SVar:\1:DB$ ChangeZone | ValidTgts$ \3+YouCtrl | Origin$ Battlefield"
            r" | Destination$ Hand | Optional$ True | RememberChanged$ True | SubAbility$ IfYouDo\n"
            r"SVar:IfYouDo:DB\2 | ConditionDefined$ Remembered | ConditionPresent$ Card "
        ),
    ),
)
respell(
    _UNLIKE + "target",
    "exile up to that many target cards",
    without("Hidden"),
    (r"ChangeType\$(.*)ChangeNum\$", r"ValidTgts$\1TargetMin$ 0 | TargetMax$"),
)
respell(
    _UNLIKE + "target",
    r"choose any number of target \w+ you control",
    (
        r"DB\$ ChooseCard \| Choices\$(.*?)\bAmount\$",
        r"DB$ Pump | ValidTgts$\1TargetMin$ 0 | TargetMax$",
    ),
    (r"Defined\$ ChosenCard", "Defined$ Targeted"),
)
respell(
    _UNLIKE + "target",
    "damage to target opponent chosen at random",
    (
        (
            r"DB\$ ChoosePlayer.*"
            r"(SubAbility\$ \w+\n"
            r"SVar:\w+:DB\$ DealDamage \| Defined\$) ChosenPlayer"
        ),
        r"DB$ Pump | ValidTgts$ Opponent | TargetsAtRandom$ True | \1 Targeted",
    ),
)
