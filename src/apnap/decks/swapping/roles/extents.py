"""How much a word comes to in a usual game: an amount's size, and what a filter lets through."""

from math import exp, prod

from apnap.decks.facts import BASIC_LANDS
from apnap.decks.swapping.roles.frame import Frame
from apnap.decks.swapping.roles.parties import conjuncts, looked_up, narrowed, party_in
from apnap.decks.swapping.roles.role import YOU, Reach
from apnap.engine.mechanics import amounts as a
from apnap.engine.mechanics import filters as f
from apnap.engine.mechanics import selectors as s
from apnap.engine.mechanics.conditions import Depending
from apnap.engine.mechanics.drawing import RevealedUntil
from apnap.engine.mechanics.measures import Life, ManaValue, Power, Toughness
from apnap.engine.mechanics.relations import WasCast
from apnap.engine.mechanics.variety import Variety
from apnap.engine.mechanics.zone_changes import CanBeSacrificed
from apnap.engine.state.card import words_within
from apnap.engine.state.words import ANYTHING, Amount, Anything, Filter, Number, Selector, Word

PERMANENTS = ("creature", "artifact", "enchantment", "planeswalker", "land")
CARDS = (*PERMANENTS, "instant", "sorcery")
USUAL_X = 3.0

_LARGEST = 20.0
_USUAL_LIFE = 15.0

_KIND_OF_SUBTYPE = dict.fromkeys((*BASIC_LANDS.values(), "Gate", "Desert", "Cave"), "land")
_KIND_OF_SUBTYPE |= dict.fromkeys(("Equipment", "Vehicle", "Food", "Treasure"), "artifact")
_KIND_OF_SUBTYPE |= dict.fromkeys(("Aura", "Saga", "Shrine"), "enchantment")
_STATUS_SHARES = {"attacking": 0.5, "tapped": 0.45, "blocking": 0.15, "token": 0.1}
_PLAYERS: tuple[type[Selector], ...] = (s.You, s.Opponents, s.EachPlayer, s.ActivePlayer)
_PLAYERS += (s.DefendingPlayer, s.ControllerOf, s.OwnerOf)
_NO_LIMITS = (Anything, f.ControlledBy, f.OwnedBy, f.InZone, CanBeSacrificed)


def size_of(amount: Amount | None) -> float:
    match amount:
        case Number():
            return max(-_LARGEST, min(_LARGEST, amount.number))
        case None | a.X():
            return USUAL_X
        case Depending():
            return min(size_of(amount.then), size_of(amount.otherwise), key=abs)
        case a.Arithmetic():
            left, right = size_of(amount.left), size_of(amount.right)
            results = {"+": left + right, "-": left - right, "*": left * right}
            results |= {"max": max(left, right), "min": min(left, right)}
            return max(-_LARGEST, min(_LARGEST, results.get(amount.operator, left / (right or 1))))
        case Variety(kind="card_types"):
            return 3.0
        case a.Measured(measure=Life()):
            return _USUAL_LIFE
        case a.Count() if any(isinstance(word, f.Named) for word in words_within(amount)):
            return 0.3
    return 1.5


def reach_of(selector: Selector, frame: Frame) -> Reach:
    """The share of each kind of object, and of players, that a selector can name."""
    return tuple((kind, round(n, 2)) for kind, n in _named(selector, frame).items() if n >= 0.01)


def zones_of(selector: Selector, frame: Frame) -> tuple[str, ...]:
    match selector := narrowed(selector):
        case s.Every():
            return selector.zones
        case s.Targeted() if target := frame.target(selector.slot):
            return target.zones
        case s.TopOfLibrary() | RevealedUntil():
            return ("library",)
    inner, outer = _inside(selector, frame)
    return () if inner is None else zones_of(inner, outer)


def count_of(selector: Selector, frame: Frame) -> float | None:
    """How many it names, or None if that is all there are."""
    match selector := narrowed(selector):
        case s.Every():
            return None
        case s.Targeted() if target := frame.target(selector.slot):
            return min(size_of(target.most), 3)
        case s.TopOfLibrary() | s.Pick():
            return min(size_of(selector.count), 7)
    inner, outer = _inside(selector, frame)
    return 1.0 if inner is None else count_of(inner, outer)


def shares_of(test: Filter, kinds: tuple[str, ...] = CARDS) -> dict[str, float]:
    return {kind: _share(test, kind) for kind in kinds}


def qualities_in(test: Filter) -> tuple[str, ...]:
    """The types and subtypes that a filter insists on, as a deed's `needs`."""
    match test:
        case f.IsSubtype():
            return (test.subtype,)
        case f.IsType():
            return ("|".join(test.types),) if len(test.types) < len(PERMANENTS) else ()
        case f.IsColor():
            return ("|".join(test.colors),)
        case f.AllOf():
            needs = [need for part in test.filters for need in qualities_in(part)]
            return (" ".join(needs),) if needs else ()
        case f.AnyOf():
            each = [" ".join(qualities_in(part)).split() for part in test.filters]
            if not each or not all(each):
                return ()
            shared = [word for word in each[0] if all(word in words for words in each)]
            rest = [[word for word in words if word not in shared] for words in each]
            either = ["|".join(words[-1] for words in rest)] if all(rest) else []
            return (" ".join(shared + either),)
    return ()


def breadth_of(test: Filter) -> float:
    """The share of creatures that pass whatever a filter asks besides its `qualities_in`."""
    return prod(_share(part, "creature") for part in conjuncts(test) if not qualities_in(part))


def needs_in(word: Word, frame: Frame) -> tuple[str, ...]:
    """What a word looks for among your own cards."""
    groups = [each for each in words_within(word) if isinstance(each, s.Every)]
    yours = [group.filter for group in groups if party_in(group.filter, frame) == YOU]
    return tuple(dict.fromkeys(need for test in yours for need in qualities_in(test)))


def _inside(selector: Selector, frame: Frame) -> tuple[Selector | None, Frame]:
    if isinstance(selector, s.Noted):
        return looked_up(selector, frame)
    if isinstance(selector, s.Pick):
        return selector.among, frame
    if isinstance(selector, s.Together):
        return next(iter(selector.groups), None), frame
    return selector.of if isinstance(selector, (s.Those, s.AsTheyAre)) else None, frame


def _named(selector: Selector, frame: Frame) -> dict[str, float]:
    match selector := narrowed(selector):
        case s.Targeted() if target := frame.target(selector.slot):
            return shares_of(target.filter, _kinds_in(target.zones))
        case s.HostOf() if frame.host:
            return shares_of(frame.host.filter, _kinds_in(frame.host.zones))
        case s.Every():
            return shares_of(selector.filter, _kinds_in(selector.zones))
        case s.TopOfLibrary() | RevealedUntil():
            return shares_of(ANYTHING)
        case _ if isinstance(selector, _PLAYERS):
            return {"player": 1.0}
        case s.FromEvent() if selector.role == "player":
            return {"player": 1.0}
        case s.Source() | s.HostOf():
            return {"creature": 1.0}
        case s.Together():
            groups = [_named(group, frame) for group in selector.groups]
            return {kind: max(g.get(kind, 0) for g in groups) for each in groups for kind in each}
    inner, outer = _inside(selector, frame)
    if inner is None:
        return {"creature": 0.3}  # whichever one an event or another ability happens to give
    test = selector.filter if isinstance(selector, (s.Those, s.Pick)) else ANYTHING
    return {kind: share * _share(test, kind) for kind, share in _named(inner, outer).items()}


def _kinds_in(zones: tuple[str, ...]) -> tuple[str, ...]:
    others = set(zones) - {"players", "abilities"}
    kinds: tuple[str, ...] = PERMANENTS if others == {"battlefield"} else CARDS if others else ()
    kinds = tuple(kind for kind in kinds if kind != "land" or others != {"stack"})
    return kinds + ("player",) * ("players" in zones) + ("ability",) * ("abilities" in zones)


def _share(test: Filter, kind: str) -> float:
    match test:
        case f.AllOf():
            return prod(_share(part, kind) for part in test.filters)
        case f.AnyOf():
            return min(1.0, sum(_share(part, kind) for part in test.filters))
        case f.Among():
            return float(kind == "player") if isinstance(test.of, _PLAYERS) else 0.08
        case f.Not(filter=f.Among(of=s.Noted())):
            return 0.5  # all but those that somebody chose
        case f.Not(filter=f.Among()):
            return 1.0
        case f.Not():
            return 1.0 if isinstance(test.filter, _NO_LIMITS) else 1 - _share(test.filter, kind)
        case f.IsPlayer():
            return float(kind == "player")
        case f.IsType() if set(test.types) <= {"basic", "legendary", "snow"}:
            return 0.6 * (kind == "land") if "basic" in test.types else 0.15
        case f.IsType():
            return float(kind in test.types)
        case f.IsSubtype():
            usual = _KIND_OF_SUBTYPE.get(test.subtype, "creature")
            return (kind == usual) * (0.05 if usual == "creature" else 0.25)
        case WasCast():
            return 0.9 if {"hand", "any"}.intersection(test.zones or ("any",)) else 0.05
        case f.IsColor():
            return min(1.0, 0.22 * len(test.colors))
        case f.HasStatus() if "ability" in test.statuses:
            return float(kind == "ability")
        case f.HasStatus():
            return min(1.0, sum(_STATUS_SHARES.get(status, 0.15) for status in test.statuses))
        case f.Has() if isinstance(test.measure, (ManaValue, Power, Toughness)):
            bound = size_of(test.amount) - (test.relation in ("<", ">="))
            up_to = 1 - exp(-0.48 * max(bound - 0.3, 0.1))
            return {"<": up_to, ">": 1 - up_to}.get(test.relation[0], 0.2)
    return 1.0 if isinstance(test, _NO_LIMITS) else 0.2
