"""A deed in a few words."""

from apnap.decks.swapping.roles.extents import CARDS, PERMANENTS
from apnap.decks.swapping.roles.role import ACTIVATED, ALWAYS, EACH, ON_CAST, OPPONENT, YOU, Deed

_COUNTED = ("draw", "select", "loot", "discard", "gain life", "mill", "mill yourself", "tax")
_AIMED = ("counter", "reanimate", "recover", "put into play")
_VERBS = {
    "lose itself": "lose it",
    "select": "look at the top",
    "make creatures": "make creature tokens",
    "loot": "draw and discard",
}


def phrase(deed: Deed) -> str:
    """What it does, to or for whom if that is not plain, and when."""
    text = _action(deed)
    if deed.pays == OPPONENT and not deed.is_harm:
        text += " for the opponent"
    elif deed.pays == OPPONENT and deed.what in ("removal", "sweep", "discard", "tap"):
        text += " of yours"
    elif deed.pays != YOU and deed.pays != OPPONENT:
        text += " on both sides" if deed.is_harm and deed.pays == EACH else f" for {deed.pays}"
    if (
        deed.when not in (ON_CAST, ALWAYS)
        and deed.what != "enter tapped"
        and (deed.what, deed.when) != ("mana", ACTIVATED)
    ):
        text += f" {deed.when}"
    if deed.what == "enter tapped" and deed.caveats:
        return f"{text} {deed.caveats[-1].replace('only on', 'on')}"
    return text


def _action(deed: Deed) -> str:
    size, what = f"{round(deed.size, 1):g}", deed.what
    size += f" or {round(deed.size + deed.upside, 1):g}" if deed.upside else ""
    match what:
        case "body":
            return f"a {size}/{round(deed.reach[0][1], 1):g} body"
        case "keyword":
            return deed.manner
        case "damage":
            whom = "you" if deed.pays == OPPONENT and deed.reach[0][0] == "player" else _kinds(deed)
            return f"-{size}/-{size} to {whom}" if deed.manner else f"{size} damage to {whom}"
        case "removal":
            return f"{deed.manner} {_kinds(deed)}"
        case "sweep" if deed.manner == "damage":
            return f"{size} damage to every {_kinds(deed)}"
        case "sweep":
            return f"{deed.manner} every {_kinds(deed)}"
        case "mana" if not deed.size:
            return f"filter mana to {deed.manner}"
        case "mana":
            return f"{size} mana" + f" of {deed.manner}" * bool(deed.manner)
        case "tutor":
            return f"search for {_kinds(deed)} {deed.manner}"
        case "fetch land":
            return f"fetch {' '.join(sorted(deed.manner.split())).replace('|', ' or ')}"
    verb = _VERBS.get(what, what)
    if what in _AIMED:
        return f"{verb} {_kinds(deed)}"
    if what in _COUNTED or what.startswith("pump"):
        verb = f"{verb} {size}"
    return f"{verb} ({deed.manner})" if deed.manner not in ("", "itself") else verb


def _kinds(deed: Deed) -> str:
    shares = {kind: share for kind, share in deed.reach if share >= 0.04} or dict(deed.reach)
    kinds = set(shares)
    some = "certain " if max(shares.values(), default=1) < 0.95 else ""
    if {"creature", "player"} <= kinds:
        return "any target"
    for group, name in ((CARDS, "card"), (PERMANENTS, "permanent")):
        lacking = [kind for kind in group if kind not in kinds]
        lacking = [kind for kind in lacking if kind != "land" or deed.what != "counter"]
        if (
            len(lacking) <= 1
            and kinds <= {*group, "ability"}
            and (name == "permanent" or "instant" in kinds)
        ):
            noun = "spell" if deed.what == "counter" else name
            return f"{some}{''.join(f'non{kind} ' for kind in lacking)}{noun}"
    return some + " or ".join(shares)
