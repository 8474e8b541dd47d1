"""Steps 2 to 5 of playing (355 to 358), tried without changing anything.

One walk serves the list of legal actions, the single query and pending items alike. It checks each
choice that was given, and branches over each that was left open.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from apnap.core.errors import Illegal, InvalidInput, Unsupported
from apnap.riftbound.kernel import targets, timing
from apnap.riftbound.kernel.action import Action
from apnap.riftbound.kernel.costs import ANY_POWER, FREE, Cost, own_power, why_unpayable
from apnap.riftbound.kernel.model import Expr, Form, Speed
from apnap.riftbound.kernel.state import BATTLEFIELDS, NOWHERE, Item, Place, Thing
from apnap.riftbound.kernel.table import Scope, Table
from apnap.riftbound.kernel.traits import keyword, passive_total

MOST_CHOICES = 2000


@dataclass(frozen=True)
class Plan:
    """An action with every choice made, and the clauses that allow it."""

    action: Action
    rules: tuple[str, ...]
    cost: Cost = FREE
    item: Item | None = None
    things: tuple[Thing, ...] = ()
    place: Place = NOWHERE


class Announcement:
    """The ways to finalize `item`. With no `speed`, an effect is playing it, whatever the state."""

    def __init__(
        self, table: Table, item: Item, asked: Action, speed: Speed | None, base: Cost | None = None
    ) -> None:
        self.table, self.item, self.asked, self.speed, self.base = table, item, asked, speed, base
        self.source = table.state.thing(item.source)
        self.is_card = item.thing == item.source
        self.refusals: list[Illegal] = []
        self._tried = 0

    def plans(self, *, any_extras: bool = False) -> list[Plan]:
        offered = self._optional_costs()
        if unknown := [each for each in self.asked.extras if each not in offered]:
            message = f"{self.source.card.name} has no optional cost called {unknown[0]!r}"
            raise Illegal(message + f"; it has {', '.join(offered)}" * bool(offered), ["355.1.a"])
        if len(set(self.asked.extras)) < len(self.asked.extras):
            raise Illegal("an optional cost is paid only once", ["820.1.c.3"])
        sizes = range(len(offered) + 1)
        every = [each for size in sizes for each in combinations(sorted(offered), size)]
        found: list[Plan] = []
        for place, rules in self._places():
            for extras in every if any_extras else [self.asked.extras]:
                times = 1 + ("repeat" in extras)
                start = (self.item.bindings[0],) * times
                item = replace(self.item, place=place, extras=extras, bindings=start)
                places = (self.table.state.place_name(place),) if self._is_unit else ()
                action = replace(self.asked, targets=(), places=places, extras=extras)
                slots = self.item.ability.slots.items() if self.item.ability else ()
                ahead = [(run, name, expr) for run in range(times) for name, expr in slots]
                self._check_parts(ahead)
                extra = sum((offered[each] for each in extras), Cost())
                found += self._choose(Plan(action, rules, extra), item, ahead)
        return found

    @property
    def _is_unit(self) -> bool:
        return self.is_card and self.source.card.kind == "unit"

    def _scope(self, item: Item, run: int = 0) -> Scope:
        return Scope(self.table, self.source, item.controller, item.event, item, item.bindings[run])

    def _check_parts(self, ahead: Sequence[tuple[int, str, Expr]]) -> None:
        wanted = sum(name in targets.TARGET_SLOTS for _, name, _ in ahead)
        for part, given, most in (
            ("target", self.asked.targets, wanted),
            ("to", self.asked.places, len(ahead) - wanted + self._is_unit),
        ):
            if len(given) > most:
                name = self.source.card.name
                raise InvalidInput(f"{name} takes {most} `{part}` here, not {len(given)}")

    def _optional_costs(self) -> dict[str, Cost]:
        card, scope = self.source.card, self._scope(self.item)
        if not self.is_card:
            return {}
        optional = [each for each in card.abilities if each.form in (Form.EXTRA, Form.REPEAT)]
        costs = {each.form.value: each.cost(scope) for each in optional if each.cost}
        if keyword(self.table, self.source, "accelerate"):
            costs["accelerate"] = Cost(1, (own_power(card),))  # 805.1.a
        return costs

    def _places(self) -> Iterator[tuple[Place, tuple[str, ...]]]:
        """Where it may enter (355.2), each with the clauses that allow its timing there."""
        state, seat = self.table.state, self.item.controller
        places: Sequence[Place] = (seat, *BATTLEFIELDS) if self._is_unit else (NOWHERE,)
        if self._is_unit and self.asked.places:
            places = [targets.place_named(state, self.asked.places[0], seat)]
        for place in places:
            try:
                ambushes = self._is_unit and self._ambushes(place)
                rules: tuple[str, ...] = ()
                if self.speed is not None:
                    speed = Speed.REACTION if ambushes else self.speed
                    name = self.source.card.name + "'s ability" * (not self.is_card)
                    name += " there" * bool(keyword(self.table, self.source, "ambush"))
                    rules = timing.permission(state, name, speed, is_card=self.is_card)
                if self._is_unit:
                    rules += self._entry(place, ambushes)
                yield place, rules
            except Illegal as refusal:
                self.refusals.append(refusal)

    def _ambushes(self, place: Place) -> bool:
        if place not in BATTLEFIELDS or not keyword(self.table, self.source, "ambush"):
            return False
        present = self.table.state.present(place)
        bold = passive_total(self.table, "ambushes_enemies", self.source, own=True)
        return bool(present) if bold else self.item.controller in present  # 822.1.b, 822.1.d

    def _entry(self, place: Place, ambushes: bool) -> tuple[str, ...]:
        state, permit, seat = self.table.state, self.item.permit, self.item.controller
        battlefield = state.battlefield(place) if place in BATTLEFIELDS else None
        if battlefield and passive_total(self.table, "no_units_played", battlefield):
            raise Illegal(f"no unit can be played to {battlefield.unique_name}", ["054.1"])
        if permit.hidden_at not in (NOWHERE, place):
            raise Illegal("a unit played from hidden enters at that battlefield", ["811.1.d.1"])
        if permit.places is not None:
            if place not in permit.places:
                raise Illegal("the effect does not play it there", ["419.3.b"])
            return ("355.2.b",)
        if battlefield is None or battlefield.controller == seat:
            return ("355.2.a",) + ("822.1.b",) * ambushes
        if ambushes:
            return "355.2.b", "822.1.b"
        if passive_total(self.table, "may_enter", self.source, chosen=[battlefield], own=True):
            return ("355.2.b",)
        raise Illegal(
            "a unit enters at its base, or a battlefield its player controls", ["355.2.a"]
        )

    def _choose(
        self, plan: Plan, item: Item, ahead: Sequence[tuple[int, str, Expr]]
    ) -> Iterator[Plan]:
        self._tried += 1
        if self._tried > MOST_CHOICES:
            why = f"it has over {MOST_CHOICES:,} combinations of choices"
            raise Unsupported(f"{self.source.card.name}: {why}", {self.source.card.name: [why]})
        try:
            if not ahead:
                yield self._priced(plan, item)
                return
            run, name, expr = ahead[0]
            for action, values in self._options(plan.action, self._scope(item, run), name, expr):
                bindings = list(item.bindings)
                bindings[run] = {**bindings[run], name: values}
                chosen = replace(item, bindings=tuple(bindings))
                yield from self._choose(replace(plan, action=action), chosen, ahead[1:])
        except Illegal as refusal:
            self.refusals.append(refusal)

    def _options(
        self, action: Action, scope: Scope, name: str, expr: Expr
    ) -> Iterator[tuple[Action, tuple[int, ...]]]:
        state, slot = self.table.state, targets.slot_in(scope, expr)
        if name in targets.PLACE_SLOTS:
            places = list(slot.places)
            for given in self.asked.places[len(action.places) :][:1]:
                named = state.place_name(targets.place_named(state, given, scope.you))
                places = [each for each in places if state.place_name(each) == named]
            if not places:
                raise Illegal("that is no valid destination for the move", ["355.4.a"])
            for place in places:
                yield replace(action, places=(*action.places, state.place_name(place))), (place,)
            return
        names = self.asked.targets[len(action.targets) :][:1]
        named_groups = [targets.named_group(scope, slot, each) for each in names]
        for group in named_groups or targets.open_groups(scope, slot):
            labels = tuple(sorted(map(state.label, group)))
            yield replace(action, targets=(*action.targets, labels)), tuple(t.id for t in group)

    def _priced(self, plan: Plan, item: Item) -> Plan:
        table, seat, card = self.table, item.controller, self.source.card
        chosen = chosen_by(table, item)
        deflect = sum(
            keyword(table, each, "deflect")
            for each in chosen
            if each.in_play and each.controller != seat
        )
        cost = self._base_cost(item) + plan.cost + Cost(power=(ANY_POWER,) * deflect)
        if self.is_card:
            energy = passive_total(table, "costs_less", self.source, own=True)
            power = passive_total(table, "friendly_spells_cost_less", self.source, chosen=chosen)
            cost = cost.less(energy, power)
            if not card.is_token:
                cost = cost.less(*table.state.players[seat].next_discount)
        if refusal := why_unpayable(table, seat, cost):
            raise Illegal(str(refusal), refusal.rules + ("809.1.c",) * bool(deflect))
        rules = plan.rules + ("355.9",) * bool(chosen) + ("809.1.c",) * bool(deflect)
        return Plan(plan.action, (*rules, "357.1"), cost, item)

    def _base_cost(self, item: Item) -> Cost:
        card, scope, permit = self.source.card, self._scope(item), item.permit
        if not self.is_card:
            return item.ability.cost(scope) if item.ability and item.ability.cost else Cost()
        energy = card.energy if permit.energy is None else permit.energy
        power = (own_power(card),) * card.power if permit.power is None else permit.power
        mandatory = [each.cost(scope) for each in card.having(Form.MANDATORY) if each.cost]
        return sum(mandatory, self.base or Cost(energy, power))


def chosen_by(table: Table, item: Item) -> list[Thing]:
    """An item's targets, once for each time that it chose them."""
    slots = item.ability.slots if item.ability else {}
    return [
        table.state.thing(each)
        for bindings in item.bindings
        for name in slots
        if name in targets.TARGET_SLOTS
        for each in bindings.get(name, ())
    ]
