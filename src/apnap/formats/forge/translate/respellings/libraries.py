"""Searching, digging into and shuffling libraries."""

import re
from collections.abc import Iterator

from apnap.formats.forge.translate.mending import (
    adding,
    amend,
    each_place,
    mends,
    respell,
    supply,
    with_step,
    without,
    without_variables,
)

respell(
    r"parameter Dig\.ConditionDefined",
    "the next time they would draw a card this turn, instead they exile",
    without(
        r"StaticAbilities\$ PlayOpp \| ExileOnMoved", "IsPresent", "PresentZone", "PresentCompare"
    ),
    (
        r"(DB\$ Dig) \| ConditionDefined\$ Remembered(.*)RememberChanged\$ True",
        (
            r"\1\2RememberChanged$ True | SubAbility$ LetThem\nSVar:LetThem:DB$ Effect"
            r" | StaticAbilities$ PlayOpp | RememberObjects$ RememberedCard"
            r" | ExileOnMoved$ Exile | SubAbility$ End"
            r"\nSVar:End:DB$ ChangeZone | Defined$ Self | Origin$ Command | Destination$ Exile"
        ),
    ),
)
supply("tapped", "", adding("Dig", "Tapped$ True"))
supply("on the bottom", "", adding("DigUntil", "RevealedLibraryPosition$ -1"))
supply("reveal", "reveal (the top|a number of)", adding("Dig", "Reveal$ True"))
amend(
    "target players may each search their library",
    (r"SP\$ ChangeZone(?!.*DefinedPlayer)", r"\g<0> | DefinedPlayer$ Targeted"),
)
respell(
    "parameter ChangeZone.RememberChanged=in place of who searched",
    "each player who searched their library this way shuffles",
    (r"RememberChanged\$", "RememberSearched$"),
    with_step("DBShuffle", "Shuffle | Defined$ Player.IsRemembered | SubAbility$ DBCleanup"),
    without_variables("ShuffleSearched", "X"),
)
respell(
    r"parameter ChangeZone\.NoLooking",
    "put one of them onto the battlefield tapped and the rest into your hand",
    with_step(
        "TrigSearchHand",
        "ChangeZone | Origin$ Library | Destination$ Library | ChangeType$ Plains | ChangeNum$ X"
        " | RememberChanged$ True | Shuffle$ False | ConditionCheckSVar$ X"
        " | SubAbility$ TrigSearchPlay",
    ),
    with_step(
        "TrigSearchPlay",
        "ChangeZone | Origin$ Library | Destination$ Battlefield | ChangeType$ Card.IsRemembered"
        " | Tapped$ True | Shuffle$ False | SubAbility$ Z",
    ),
    with_step(
        "Z",
        "ChangeZoneAll | Origin$ Library | Destination$ Hand | ChangeType$ Card.IsRemembered"
        " | Shuffle$ True | ConditionCheckSVar$ X | ConditionSVarCompare$ GE0",
    ),
)
respell(
    r"parameter Dig\.Chooser",
    "reveals their hand and the top card of their library. you choose a card revealed this way",
    (r"NoPeek\$ True", r"\g<0> | RememberRevealed$ True"),
    with_step(
        "DBRevealHand",
        "ChooseCard | DefinedCards$ ValidHand Card.TargetedPlayerOwn & Remembered"
        " | Mandatory$ True | SubAbility$ DBChooseTopLibrary",
    ),
    with_step(
        "DBChooseTopLibrary",
        "ChangeZone | Defined$ ChosenCard | Origin$ Hand,Library | Destination$ Library"
        " | LibraryPosition$ -1 | SubAbility$ DBCleanup",
    ),
)
respell(
    "parameter DigMultiple.ChangeValid=without double strike",
    "and so on for double strike",
    (r"Card\.withFirst Strike,", r"\g<0>Card.withDouble Strike,"),
)
respell(
    r"parameter Dig\.LibraryPosition2=a bottom.*",
    "you may reveal it and put it into your hand. otherwise, you may put it into your graveyard",
    (r"DB\$ Dig \|", r"\g<0> LibraryPosition2$ 0 |"),
    (r"ConditionPresent\$ Card\.!IsImprinted", r"\g<0>+nonCreature"),
)

# There is one shuffle, however many names are searched for.
amend(
    "for each card exiled this way, search that player's graveyard, hand, and library",
    (r"(Chooser\$ You \|) Shuffle\$ True", r"\1 NoShuffle$ True"),
    (
        r"RepeatSubAbility\$ \w+ \| SubAbility\$ ",
        r"\g<0>Shuffling\nSVar:Shuffling:DB$ Shuffle | Defined$ TargetedPlayer | SubAbility$ ",
    ),
)

# The library is shuffled whether or not anything was found.
amend(
    "without paying its mana cost. then that player shuffles",
    (r"(Shuffle \| Defined\$) RememberedController", r"\1 Targeted"),
)

# The library is not shuffled.
amend(
    "into your library seventh from the top",
    (r"MakeCard .*Zone\$ Library(?!.*LibraryPosition)", r"\g<0> | LibraryPosition$ 0"),
)

# The cards go from the library to exile, by way of no hand.
amend(
    "cards of your library in a face-down pile, shuffle that pile, then cloak",
    (
        r"Dig \| Defined\$ You \| DigNum(\$ \d) .* RememberChanged\$ True",
        r"PeekAndReveal | PeekAmount\1 | NoPeek$ True | NoReveal$ True | RememberPeeked$ True",
    ),
    (r"Destination\$ Exile", r"\g<0> | ExileFaceDown$ True"),
)

# One shuffle, whatever was found.
amend(
    "then repeat this process for instant cards",
    (r"Destination\$ Hand(?= \| SubAbility)", r"\g<0> | NoShuffle$ True"),
)
amend(
    "then shuffle the rest of the revealed cards",
    (r"(DigUntil .*) \| Shuffle\$ True(?=(?:.*\n)+.*DB\$ Shuffle$)", r"\1"),
)
amend(
    "repeat this process once. if you search your library this way, shuffle",
    (r"(DB\$ Shuffle \| Defined\$ You) \| Condition.*", r"\1"),
    without("RememberChanged"),
    (r"^SVar:DBCleanup:.*\n", ""),
)

# To put cards from a library into a graveyard is not always to mill them (CR 701.17a).
amend(
    "if they don't, put those cards into your graveyard",
    (
        r"Mill \| Defined\$ SourceController \| NumCards\$ X",
        "ChangeZone | Defined$ Remembered | Origin$ Library | Destination$ Graveyard",
    ),
    (r"^SVar:X:Count\$RememberedSize\n", ""),
)
amend(
    "then puts the top card of their library into their graveyard",
    (r"Mill \| NumCards\$ 1", "Dig | DigNum$ 1 | ChangeNum$ All | DestinationZone$ Graveyard"),
)

# The library is shuffled wherever the card goes, and even if none is found.
for _kind in ("a basic plains", "a plains"):
    amend(
        f"for {_kind} card and reveal it. if an opponent controls more lands",
        without(r"Shuffle\$ True"),
        (r"^SVar:DBCleanup:", r"\g<0>DB$ Shuffle | SubAbility$ Forgetting\nSVar:Forgetting:"),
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


@mends('script that leaves out "in a random order"')
def _random_order(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    yield from each_place(script, r"\$ Dig(?= \|)", r"\g<0> | RestRandomOrder$ True")


@mends('script that leaves out "reveal"')
def _unrevealed_choice(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    if re.search(r"may reveal [^.]* from among them", text):
        yield from each_place(script, r"\$ ChooseCard(?= \|)", r"\g<0> | Reveal$ True")
    elif "reveal it, put it into their hand" in text and "battlefield" not in text:
        pattern = r"(Origin\$ Library \| Destination\$) Battlefield( \| Tapped\$ True)?"
        yield from each_place(script, pattern, r"\1 Hand")
