"""What is known at one point of an ability as it is read."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from apnap.decks.swapping.roles.role import CHOSEN, LEADER, YOU, Deed, payee
from apnap.engine.state.abilities import Target
from apnap.engine.state.words import Selector


@dataclass(frozen=True)
class Frame:
    """`terms` is a deed with the timing, cost and conditions that hold here, and nothing else.

    `names` are what the ability has noted so far, and `event_party` is whose event set it off.
    """

    terms: Deed
    targets: tuple[Target, ...] = ()
    host: Target | None = None
    names: Mapping[str, Selector] = field(default_factory=dict)
    event_party: str = CHOSEN
    only_when_ahead: bool = False

    def on_terms(self, **terms: Any) -> "Frame":
        return replace(self, terms=self.terms._replace(**terms))

    def hedged(self, odds: float, caveat: str = "", needs: tuple[str, ...] = ()) -> "Frame":
        terms = self.terms
        return self.on_terms(
            odds=round(terms.odds * odds, 3),
            caveats=tuple(dict.fromkeys(filter(None, (*terms.caveats, caveat)))),
            needs=tuple(dict.fromkeys(terms.needs + needs)),
        )

    def naming(self, name: str, what: Selector) -> "Frame":
        return replace(self, names={**self.names, name: what})

    def target(self, slot: int) -> Target | None:
        return self.targets[slot] if slot < len(self.targets) else None

    def boon(self, what: str, party: str = YOU, **details: Any) -> Deed:
        pays = LEADER if self.only_when_ahead else payee(party, is_harm=False)
        return self.terms._replace(what=what, pays=pays, **details)

    def harm(self, what: str, party: str, **details: Any) -> Deed:
        pays = payee(party, is_harm=True)
        pays = LEADER if self.only_when_ahead and party != YOU else pays
        return self.terms._replace(what=what, pays=pays, is_harm=True, **details)
