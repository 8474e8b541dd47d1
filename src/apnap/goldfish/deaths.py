"""Why a line of play died, in words."""

from dataclasses import dataclass

from apnap.engine.state.terms import NOBODY
from apnap.goldfish.search.needs import LANDS, PERMANENTS, TO_HOLD, TO_PLAY, Need
from apnap.goldfish.search.tree import ENDED, HOPELESS, MISSED, Node


@dataclass(frozen=True)
class Death:
    """Why a line died. `blamed` is the index of a property, if one is to blame."""

    blamed: int | None
    reason: str


def death_of(node: Node) -> Death | None:
    blamed = None if node.blamed == NOBODY else node.blamed
    if node.fate == HOPELESS and node.need is not None:
        return Death(blamed, out_of_reach(node.need))
    if node.fate == MISSED:
        return Death(blamed, "its last chance passed")
    return Death(None, "the game ended") if node.fate == ENDED else None


def out_of_reach(need: Need) -> str:
    if need.sort == PERMANENTS:
        return f"there cannot be {need.count} {need.noun} by turn {need.turn}"
    names = " or ".join(sorted(card.name for card in need.cards))
    if need.sort in (TO_PLAY, TO_HOLD) and not names:
        return "it needs a card that the deck does not have"
    if need.sort == TO_HOLD:
        return f"{names} cannot be drawn or found by turn {need.turn}"
    if need.sort == TO_PLAY:
        return f"{names} is out of reach, or the mana for it is, by turn {need.turn}"
    wanted = "lands" if need.sort == LANDS else "mana"
    return f"there cannot be {need.count} {wanted} by turn {need.turn}"
