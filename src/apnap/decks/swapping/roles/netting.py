"""Setting a card's deeds against each other: what is left for you, and what it costs you."""

from collections.abc import Sequence

from apnap.decks.swapping.roles.moves import SOME_KINDS
from apnap.decks.swapping.roles.role import EACH, LEADER, ONE, OPPONENT, YOU, Deed, Drawback, Role
from apnap.decks.swapping.roles.terms import ON_LEAVING
from apnap.decks.swapping.roles.wording import phrase

# What one unit of a deed is worth in mana, when it is done to you or for the opponent.
_WEIGHTS = {
    "damage": 0.14,
    "gain life": 0.07,
    "draw": 0.9,
    "discard": 0.9,
    "put back": 0.7,
    "select": 0.1,
    "fetch land": 0.5,
    "make creatures": 0.45,
    "make tokens": 0.4,
    "removal": 1.6,
    "counter": 1.5,
    "sweep": 2.5,
    "lose itself": 3.5,
    "gain control": 3.0,
    "lose game": 5.0,
    "skip turns": 4.0,
    "enter tapped": 1.0,
    "can't block": 0.25,
    "must attack": 0.15,
    "can't attack": 1.5,
    "defender": 0.0,  # Its power counts for nothing instead.
    "echo": 1.0,
    "gift": 0.3,
    "champion": 1.5,
    "doesn't untap": 0.2,
    "exile your library": 4.0,
    "only some mana pays for it": 3.0,
    "cumulative upkeep": 1.5,
}
_USUAL_WEIGHT = 0.7
_BODY_FOR_NOTHING = 1.7  # by how much the best plain creatures are larger than their mana value
_BY_SIZE = ("damage", "gain life", "draw", "discard", "select", "make creatures", "removal")


def netted(deeds: list[Deed]) -> list[Deed]:
    """The deeds of one ability, with those that make one thing together put as that."""
    if tutor := _first(deeds, "tutor", YOU):  # Later steps may say where what it finds goes.
        placed = [deed for deed in deeds if SOME_KINDS in deed.caveats]
        deeds = [deed for deed in deeds if deed not in placed]
        if _first(placed, "put into play", YOU) and [kind for kind, _ in tutor.reach] == ["land"]:
            wanted = " ".join(need.removeprefix(ONE) for need in tutor.needs)
            deeds.append(tutor._replace(what="fetch land", manner=wanted, size=1, reach=()))
    draw = _first(deeds, "draw", YOU)
    loss = _first(deeds, "discard", OPPONENT) or _first(deeds, "put back", OPPONENT)
    if draw and loss:
        kept = [draw._replace(size=draw.size - loss.size)] if draw.size > loss.size else []
        seen = draw._replace(what="select", size=1.5 * min(draw.size, loss.size))
        outlet = [draw._replace(what="loot", size=loss.size)] if loss.what == "discard" else []
        deeds = [deed for deed in deeds if deed not in (draw, loss)] + [*kept, seen, *outlet]
    exiled, allowed = _first(deeds, "exile from library", YOU), _first(deeds, "may play", YOU)
    if exiled and allowed:
        drawn = exiled._replace(what="draw", manner="to play soon", size=0.75 * exiled.size)
        deeds = [deed for deed in deeds if deed not in (exiled, allowed)] + [drawn]
    gone = next((deed for deed in deeds if deed.manner == "exile"), None)
    back = next((deed for deed in deeds if deed.what in ("return from exile", "come back")), None)
    if gone and back:
        blink = gone._replace(what="blink", manner="", pays=YOU, is_harm=False)
        deeds = [deed for deed in deeds if deed not in (gone, back)] + [blink]
    granted = next((deed for deed in deeds if deed.manner == "an ability"), allowed)
    if gone in deeds and granted:  # What it is given in exile is its way back.
        deeds = [d._replace(manner="delay") if d is gone else d for d in deeds if d is not granted]
    return deeds


def role_from(deeds: Sequence[Deed]) -> Role:
    def has(what: str) -> bool:
        return any(deed.what == what and deed.manner == "itself" for deed in deeds)

    if has("doesn't untap"):
        deeds = [d._replace(odds=0.6 * d.odds) if d.what == "mana" else d for d in deeds]
    if has("defender") or has("can't attack") or has("doesn't untap"):
        share = 0.0 if has("defender") else 0.4
        deeds = [d._replace(size=share * d.size) if d.what == "body" else d for d in deeds]
    deeds = [_less_its_price(deed) for deed in deeds]
    # Giving back what it held is how such removal ends, and no deed.
    deeds = [d for d in deeds if (d.what, d.when) != ("return from exile", ON_LEAVING)]
    kept = tuple(dict.fromkeys(deeds))
    drawbacks = [each for deed in kept if (each := _drawback(deed)).weight > 0]
    if any(deed.what == "body" and deed.reach[0][1] <= 0 for deed in kept):
        drawbacks.append(Drawback("it has no toughness", _WEIGHTS["lose itself"]))
    # A body far above its cost has a catch, even if none of its abilities reads as one.
    if (body := _first(kept, "body", YOU)) and any(d.what not in ("body", "keyword") for d in kept):
        surplus = (2 * body.size + body.reach[0][1]) / 3 - body.mana - _BODY_FOR_NOTHING
        if (unexplained := surplus - sum(each.weight for each in drawbacks)) > 0.5:
            drawbacks.append(
                Drawback("too large for its cost to have no catch", round(unexplained, 2))
            )
    return Role(kept, tuple(drawbacks))


def _less_its_price(deed: Deed) -> Deed:
    """A land that is given up for another gains none."""
    is_trade = deed.what == "fetch land" and "you sacrifice land cards" in deed.caveats
    return deed._replace(size=max(deed.size - 1, 0)) if is_trade else deed


def _first(deeds: Sequence[Deed], what: str, pays: str) -> Deed | None:
    return next((deed for deed in deeds if (deed.what, deed.pays) == (what, pays)), None)


def _drawback(deed: Deed) -> Drawback:
    is_shared_hurt = deed.pays == EACH and deed.is_harm and deed.what in ("damage", "discard")
    is_shared_hurt |= deed.pays == EACH and deed.what == "sweep" and "land" in dict(deed.reach)
    is_gift = deed.pays == LEADER and deed.what == "gain control"
    if deed.pays != OPPONENT and not is_shared_hurt and not is_gift:
        return Drawback("", 0)
    weight = _WEIGHTS.get(deed.what, _USUAL_WEIGHT) * (deed.size if deed.what in _BY_SIZE else 1)
    weight *= 6 if deed.what == "damage" and "player" not in dict(deed.reach) else 1
    is_again = deed.repeats and deed.when != "always" and deed.what != "lose itself"
    odds = 1.0 if deed.manner == "itself" and deed.odds > 0.5 else deed.odds
    if "only on a condition" in deed.caveats:  # Hope for no more than you would of a benefit.
        odds = 0.3 if deed.what == "enter tapped" else min(0.6, 2 * odds)
    return Drawback(phrase(deed), round(weight * odds * (2 if is_again else 1), 2))
