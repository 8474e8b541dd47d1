"""What a card does and who gains by it, read from its programs and never from its name or text."""

from collections import defaultdict
from collections.abc import Iterator

from apnap.riftbound.kernel.model import Ability, Card, Expr, Form

_ROLES = {
    "card draw": ("draw", "look_and_take"),
    "card selection": ("look_and_take", "predict", "vision"),
    "runes": ("channel",),
    "resources": ("add",),
    "removal": ("deal", "kill", "fight", "strike", "strike_split"),
    "movement": ("move", "to_base", "trade_places"),
    "return to hand": ("to_hand",),
    "might": ("give", "buff", "double", "might", "swap_might"),
    "counter": ("counter",),
    "stun": ("stun",),
    "readying": ("ready",),
    "tokens": ("token",),
    "points": ("gain_points", "win"),
    "a longer game": ("victory_score",),
}
_GATES = {
    "held": "whoever holds it",
    "conquered": "whoever conquers it",
    "defence": "whoever defends it",
}
EVERYONE = "every player, outright"


def roles_of(card: Card) -> dict[str, frozenset[str]]:
    """Each role, and who gains by it."""
    gainers = defaultdict(set)
    for ability in card.abilities:
        for word, gainer in _gains(card, ability):
            for role, words in _ROLES.items():
                if word in words:
                    gainers[role].add(gainer)
    return {role: frozenset(who) for role, who in gainers.items()}


def _gains(card: Card, ability: Ability) -> Iterator[tuple[str, str]]:
    if ability.form is Form.KEYWORD:
        yield ability.keyword, "its player"
    owner = _owner(card, ability)
    for effect in ability.effects:
        shared = {id(inner) for e in effect.walk() if e.name == "each_player" for inner in e.walk()}
        for each in effect.walk():
            if each.kind in ("None", "Passive"):
                yield each.name, _gainer(each, owner, id(each) in shared)


def _owner(card: Card, ability: Ability) -> str:
    """Who `you` is. A battlefield serves either player, on its own terms."""
    if card.kind != "battlefield":
        return "its player"
    events = (
        {each.arguments.get("kind") for each in ability.trigger.walk()} if ability.trigger else ()
    )
    gates = [gate for event, gate in _GATES.items() if event in events]
    if gates or ability.form is Form.PASSIVE:
        return " or ".join(gates) or "every player alike"
    return "any player who sets it off" if ability.theirs else "whoever controls it"


def _gainer(effect: Expr, owner: str, is_shared: bool) -> str:
    player = effect.arguments.get("player")
    if is_shared:
        return "every player" + f", but only thanks to {owner}" * (owner != "its player")
    if player is None or player.name == "you":
        return owner
    if player.name == "they":
        return owner if owner in _GATES.values() else EVERYONE
    return "the opponent" if player.name == "opponent" else "the target's controller"
