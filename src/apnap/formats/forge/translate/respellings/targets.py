"""Targets that are not what their text says."""

import re
from collections.abc import Iterator

from apnap.formats.forge.translate.mending import (
    DISAGREES,
    VALUE_END,
    amend,
    each_place,
    mends,
    respell,
    without,
)

_FEWER = "(?<!fights )up to one target"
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
    DISAGREES + "a target of any player's",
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
amend("look at the top two cards of your library", without(r"ValidTgts\$ You"))
amend(
    "target creatures, planeswalkers, and/or players",
    (r"(ValidTgts\$) Any\b", r"\1 Creature,Planeswalker,Player"),
)
amend(
    "spell or ability an opponent controls that targets a land",
    (
        r"Spell,Activated,Triggered \| ValidTgts\$ Card\.OppCtrl",
        "Spell.OppCtrl,Activated.OppCtrl,Triggered.OppCtrl | ValidTgts$ Card",
    ),
)
respell(
    "property shares(Controller|CardType)With",
    "attach target aura .* to another permanent",
    (r"shares(?:(Controller)|Card(Type))With AttachedBy Targeted", r"AnotherLikeHost\1\2"),
)
for _whom in ("Player", "Opponent"):
    respell(
        r"parameter \w+\.TargetUnique=across modes",
        rf"each mode must target a different player.*target {_whom.lower()}",
        without("TargetUnique"),
        (rf"ValidTgts\$ {_whom}\b", r"\g<0> | TargetOfNoOtherMode$ True"),
        (r"\bCharmNum\$ (\w+)", rf"CharmNum$ Count$PossibleTargets {_whom}/LimitMax.\1"),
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
respell(
    "defined Targeted",
    "enters, target creature blocks",
    (r"DB\$ Effect(?= \|)(?!.*ValidTgts)", "DB$ Effect | ValidTgts$ Creature"),
)
respell(
    "target unlike its text: none needed",
    r"destroy target [\w ]+ defending player controls",
    without(r"TargetM(?:in|ax)"),
)
respell(
    "target unlike its text: planeswalker",
    "and up to one target planeswalker",
    (
        r"^SVar:(\w+):(DB\$ Destroy \| Defined\$ Targeted)",
        (
            r"SVar:\1:DB$ Pump | ValidTgts$ Planeswalker | TargetMin$ 0 | TargetMax$ 1 | "
            r"SubAbility$ "
            r"DestroyThem\nSVar:DestroyThem:\2"
        ),
    ),
)
respell(
    r"parameter DealDamage\.TargetsAtRandom",
    "damage to a creature an opponent controls chosen at random",
    (
        r"^SVar:(\w+):(DB\$ DealDamage.*?) \| ValidTgts\$ ([\w.]+)(.*) \| TargetsAtRandom\$ True",
        (
            r"SVar:\1:DB$ ChooseCard | Choices$ \3 | AtRandom$ True | SubAbility$ HitIt"
            r"\nSVar:HitIt:\2 | Defined$ ChosenCard\4"
        ),
    ),
)
amend(
    "enters, each opponent loses 1 life and you gain 1 life. scry",
    (r"ValidTgts\$ Opponent", "Defined$ Opponent"),
)
amend(
    "enters, put a +1/+1 counter on target creature.\\n{4}{w}",
    (r"ValidTgts\$ Creature\.YouCtrl", "ValidTgts$ Creature"),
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
    "double target creature's power and toughness until",
    (r"ValidTgts\$ Creature\.YouCtrl(?=.*NumAtt\$ Double)", "ValidTgts$ Creature"),
)
respell(
    "target that nothing uses",
    "target opponent creates",
    (r"TokenOwner\$ Opponent", "TokenOwner$ Targeted"),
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

# The targets are all in one graveyard.
for _count in ("two", "three", "five"):
    amend(
        f"{_count} target cards from an opponent's graveyard",
        (
            r"^(?!.*TargetsWithSame)(.*ValidTgts\$ Card\.OppOwn)",
            r"\1 | TargetsWithSameController$ True",
        ),
    )


@mends("target unlike its text: (yours|fewer|opponent|creature|other)")
def _looser_target(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    if piece[1] == "yours" and "you control" in text:
        yield from each_place(script, rf"(ValidTgts\$ [A-Z][a-z]+){VALUE_END}", r"\1.YouCtrl")
    elif piece[1] == "fewer" and re.search(_FEWER, text) and "TargetMin" not in script:
        is_theirs = re.search(r"up to one target [\w ]+ an opponent controls", text)
        pattern = r"ValidTgts\$(?= [^|]*OppCtrl)" if is_theirs else r"ValidTgts\$"
        yield from each_place(script, pattern, r"TargetMin$ 0 | \g<0>")
    elif piece[1] == "opponent":
        yield from each_place(script, rf"ValidTgts\$ Player{VALUE_END}", "ValidTgts$ Opponent")
    elif piece[1] == "other" and text.count("target") == 1:
        yield from each_place(script, rf"(ValidTgts\$ [A-Z][a-z]+){VALUE_END}", r"\1.Other")
    elif piece[1] == "creature":
        yield from each_place(script, r"ValidTgts\$ Card\.", "ValidTgts$ Creature.")


@mends('script that leaves out "any target"')
def _any_target(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    """CR 115.4."""
    pattern = r"(ValidTgts\$ Creature(\.\w+),Player\2)\b"
    yield from each_place(script, pattern, r"\1,Planeswalker\2,Battle\2")


@mends(DISAGREES + "a target of any player's")
def _narrower_target(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    yield from each_place(script, rf"(ValidTgts\$ \w+)\.YouCtrl{VALUE_END}", r"\1")
    yield from each_place(script, r"(ValidTgts\$ \w+\.)YouCtrl\+", r"\1")
