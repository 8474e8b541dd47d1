"""How much of one card's role another fills, and why one that looks as if it would does not."""

from collections import defaultdict
from math import exp, sqrt
from typing import NamedTuple

from apnap.decks.facts import Facts
from apnap.decks.swapping.roles.role import ACTIVATED, EACH, LEADER, OPPONENT, YOU, Deed, Role
from apnap.decks.swapping.roles.wording import phrase
from apnap.decks.swapping.services import Service, services_of
from apnap.decks.swapping.setting import Setting

_EMPHASIS = 1.3  # the power of its worth by which a service weighs, so that the main one leads
_SLACK = 1.3  # mana that is added to two costs before they are compared
_COMMANDER_SLACK = 3.0  # Its games are longer.
_LEAST_ANSWER = 3.0
_MOST_FOR_EXTRAS = 0.08
_LOSS_PER_MANA_OF_DRAWBACK = 0.33
_WITHOUT_THE_COLORS = 0.5  # what is left of a land that makes none of those that are needed
_SHARED_HARM = 0.8  # what is left of a service that hits you too
_MAIN_SHARE = 0.4  # of the role, which a card must give to the wrong side to be flagged
_AS_MUCH = 0.7  # of what you get, from which the other side's share spoils it
_WHY = {
    OPPONENT: "pays the opponent",
    EACH: "pays the opponent as much as you",
    LEADER: "pays only whoever is ahead",
}


class Likeness(NamedTuple):
    """`fit` is 1 for a card just like it. If there is a `flag`, it is only how alike they look."""

    fit: float
    pays: str = YOU
    flag: str = ""


class Vacancy:
    """The place that a card leaves in a deck."""

    def __init__(self, facts: Facts, role: Role, setting: Setting) -> None:
        self._facts, self._setting = facts, setting
        services = services_of(role, setting)
        wanted = [each for each in services if each.deed.pays != OPPONENT] or services
        self._wanted = _merged(wanted) if any(s.deed.what != "keyword" for s in wanted) else []
        self._weights = _weights(self._wanted)
        self._burden = _burden(role)
        self._ease = setting.ease_of_casting(facts)

    @property
    def is_known(self) -> bool:
        return bool(self._wanted)

    @property
    def mana(self) -> float:
        """What its main service costs."""
        main = max(self._wanted, key=lambda service: service.worth, default=None)
        return self._facts.mana_value if main is None else main.mana

    def likeness(self, facts: Facts, role: Role) -> Likeness:
        offered: dict[str, list[Service]] = defaultdict(list)
        for service in services_of(role, self._setting):
            offered[service.name].append(service)
        # Harm to yourself is no trap, but the price of whatever else a card does for you.
        has_price = any(deed.pays != OPPONENT for deed in role.deeds)
        has_price |= not _kinds(facts) & _kinds(self._facts)

        filled = 0.0 if self._wanted else 0.5 * _by_cost(self._facts.mana_value, facts.mana_value)
        traps: dict[Deed, float] = defaultdict(float)
        for wanted, weight in zip(self._wanted, self._weights, strict=True):
            rivals = offered.get(wanted.name, ())
            good = max((self._cover(wanted, r) for r in rivals if _serves(wanted, r)), default=0.0)
            filled += weight * good
            for rival in rivals:
                if _serves(wanted, rival) or _is_price(rival.deed, has_price):
                    continue
                is_alike = (wanted.deed.what == "body") == (rival.deed.what == "body")
                if is_alike and self._cover(wanted, rival) >= _AS_MUCH * good:
                    sure = rival._replace(worth=rival.at_best, deed=rival.deed._replace(odds=1))
                    traps[rival.deed] += weight * self._cover(wanted, sure)

        suits = self._suits(facts)
        colors = [each.name for each in self._wanted if each.name.endswith(" mana")]
        if facts.is_land and colors and not any(color in offered for color in colors):
            suits *= _WITHOUT_THE_COLORS
        if sum(traps.values()) >= _MAIN_SHARE * max(filled, 0.5):
            deed = max(traps, key=traps.__getitem__)
            return Likeness(traps[deed] * suits, deed.pays, f"{_WHY[deed.pays]}: {phrase(deed)}")
        excess = _burden(role) - self._burden
        excess = max(excess, 0.25 * excess, -0.4)  # Being rid of a drawback counts for less.
        return Likeness(
            filled * suits * (1 + self._extras(offered)) * exp(-_LOSS_PER_MANA_OF_DRAWBACK * excess)
        )

    def _cover(self, wanted: Service, offered: Service) -> float:
        slack = _COMMANDER_SLACK if self._setting.is_commander else _SLACK
        amount = min(1.0, offered.worth / wanted.worth)
        return (
            amount
            * _by_cost(wanted.mana, offered.mana, slack)
            * _by_terms(wanted.deed, offered.deed)
        )

    def _suits(self, facts: Facts) -> float:
        """By its types and its colours. Other cards of a deck count on those."""
        mine, theirs = _kinds(self._facts), _kinds(facts)
        by_type = 1.0 if mine & theirs else 0.75 if "creature" in mine ^ theirs else 0.82
        by_type *= 0.85 if "creature" in theirs - mine else 1
        ease = min(1.0, self._setting.ease_of_casting(facts) / max(self._ease, 0.01))
        is_legend = "legendary" in facts.types and "legendary" not in self._facts.types
        is_crowded = is_legend and self._setting.counts[self._facts.name] > 2
        return by_type * (0.3 + 0.7 * ease) * (0.93 if is_crowded else 1)

    def _extras(self, offered: dict[str, list[Service]]) -> float:
        """A little for what it does beyond the role, which is enough to settle ties."""
        wanted = {service.name: service.worth for service in self._wanted}
        more = 0.0
        for name, services in offered.items():
            mine = [s for s in services if s.deed.pays == YOU]
            best = max((s.worth * _by_cost(self.mana, s.mana) ** 2 for s in mine), default=0)
            more += max(0.0, best - wanted.get(name, 0))
        return _MOST_FOR_EXTRAS * more / (more + 1.5)


def _merged(services: list[Service]) -> list[Service]:
    """The best of each name, since modes and second abilities repeat them."""
    best: dict[str, Service] = {}
    for service in sorted(services, key=lambda s: (s.deed.pays == YOU, s.worth / (1 + s.mana))):
        best[service.name] = service
    return list(best.values())


def _weights(services: list[Service]) -> list[float]:
    """A deed weighs by all that it is good for, and by less if it costs much more than the rest."""
    cheapest = min((service.mana for service in services), default=0)
    totals: dict[Deed, float] = defaultdict(float)
    for service in services:
        totals[service.deed] += service.worth
    weights = [
        s.worth
        / totals[s.deed]
        * _importance(s.deed, totals[s.deed])
        / (1 + 0.5 * (s.mana - cheapest))
        for s in services
    ]
    return [weight / sum(weights) for weight in weights]


def _importance(deed: Deed, worth: float) -> float:
    """A narrow answer is played for just what it answers, however little of all there is."""
    is_answer = deed.what in ("removal", "sweep", "counter", "tutor")
    return float(max(worth, _LEAST_ANSWER * deed.odds * is_answer) ** _EMPHASIS)


def _serves(wanted: Service, offered: Service) -> bool:
    pays = offered.deed.pays
    return pays in (YOU, wanted.deed.pays) or (pays == EACH and offered.deed.is_harm)


def _is_price(deed: Deed, has_price: bool) -> bool:
    return deed.is_harm and deed.pays == OPPONENT and (has_price or deed.manner == "bounce")


def _by_terms(old: Deed, new: Deed) -> float:
    """By when and how surely each is done."""
    cover = sqrt(min(1.0, new.odds / old.odds))
    if _lasts(old) and not _lasts(new):
        cover *= 0.3
    elif _lasts(new) and not _lasts(old):
        cover *= 0.75
    if old.when != new.when and not (_lasts(old) and "fetch land" in (old.what, new.what)):
        cover *= 0.88
    if old.what == "mana" == new.what and old.when == ACTIVATED and new.when.startswith("on "):
        cover *= 1 if new.odds >= 1 else 0.5
    if old.is_instant and not new.is_instant and old.what != "fetch land":
        cover *= 0.3 if old.what == "counter" else 0.92
    if new.pays == EACH and old.pays == YOU and new.is_harm:
        cover *= _SHARED_HARM
    if old.what != new.what and not {old.what, new.what} <= {"mana", "fetch land"}:
        cover *= 0.9
    return cover * (0.8 if "the land enters tapped" in set(new.caveats) - set(old.caveats) else 1)


def _lasts(deed: Deed) -> bool:
    return deed.repeats or deed.what == "fetch land"


def _by_cost(old: float, new: float, slack: float = _SLACK) -> float:
    """One mana more matters most to a cheap card. Being cheaper counts for a little."""
    ratio = (old + slack) / (new + slack)
    return float(ratio**1.25 if ratio < 1 else ratio**0.04)


def _burden(role: Role) -> float:
    return sum(drawback.weight for drawback in role.drawbacks)


def _kinds(facts: Facts) -> set[str]:
    kinds = {"spell" if kind in ("instant", "sorcery") else kind for kind in facts.types}
    return kinds - {"legendary", "basic", "snow", "kindred"}
