"""Events, and the triggered abilities that they leave pending on the chain (383)."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from apnap.riftbound.kernel.model import Ability, Form
from apnap.riftbound.kernel.state import NOBODY, Event, Item, Permit, Seat, Thing, Zone
from apnap.riftbound.kernel.table import Scope, Table
from apnap.riftbound.kernel.traits import keyword

# Each has a subject unless it is marked as a player's.
EVENTS = {
    "played": "a card or token resolved",
    "chosen": "a finalized item targets it",
    "moved": "a unit moved",
    "attacked": "a unit became an attacker",
    "defended": "a unit became a defender",
    "won": "a unit won a combat",
    "fought": "a combat that a unit was in ended",
    "died": "a permanent was killed",
    "readied": "it became ready",
    "buffed": "a unit got a buff",
    "stunned": "a unit became stunned",
    "empowered": "it became empowered",
    "conquered": "a player conquered",
    "held": "a player held",
    "defence": "a player became the defender",
    "victory": "a player won a combat",
    "discarded": "a player discarded one or more cards",
    "beginning": "a player's Beginning Phase started",
    "main": "a player's Main Phase started",
    "ending": "a player's turn is ending",
}

_KEYWORDS_HEARING = {
    "beginning": ("temporary",),
    "played": ("vision", "quick_draw"),
    "conquered": ("hunt",),
    "held": ("hunt",),
}


def emit(table: Table, events: Iterable[Event], first: Seat | None = None) -> None:
    """Hears simultaneous events, after they have happened (383.2.c)."""
    sources = table.state.active()
    queue(table, [item for event in events for item in triggered(table, event, sources)], first)


def triggered(table: Table, event: Event, sources: Sequence[Thing]) -> list[Item]:
    state, items = table.state, []
    for source in sources:
        scope = Scope(table, source, source.controller, event)
        for number, ability in enumerate(_triggers_of(table, source, event)):
            if not (scope.holds(ability.trigger) and scope.holds(ability.only)):
                continue
            if ability.first:
                if (source.id, number, event.player) in state.first_times:
                    continue
                state.first_times |= {(source.id, number, event.player)}
            seat = event.player if ability.theirs else source.controller
            item = Item(-1, seat, source.id, ability, _permit_for(source, event), event)
            if seat == NOBODY:  # 190.6.b
                item = replace(item, controller=state.turn_player, is_nobodys=True)
            items.append(item)
    return items


def _triggers_of(table: Table, source: Thing, event: Event) -> list[Ability]:
    abilities = source.card.having(Form.TRIGGERED)
    for name in _KEYWORDS_HEARING.get(event.kind, ()):
        instances = keyword(table, source, name)
        times = instances if name == "vision" else min(instances, 1)  # 817.2, 816.2.a
        abilities += [table.cards.keyword_triggers[name]] * times
    return abilities


def _permit_for(source: Thing, event: Event) -> Permit:
    """A play effect keeps to the battlefield where its card was hidden (811.1.d.2)."""
    if event.kind == "played" and event.subject == source.id and Zone.FACEDOWN in event.facts:
        return Permit(hidden_at=event.place)
    return Permit()


def queue(table: Table, items: Sequence[Item], first: Seat | None = None) -> None:
    """Each player in turn orders their own simultaneous triggers (383.3.d)."""
    first = table.state.turn_player if first is None else first
    for seat in (first, 1 - first):
        left = [each for each in items if each.controller == seat]
        while left:
            options = {_describe(table, each, left): each for each in left}
            item = table.ask(seat, "Which trigger goes on the chain next?", "383.3.d", options)
            left.remove(item)
            add_ability(table, item, "383.3")


def _describe(table: Table, item: Item, among: Sequence[Item]) -> str:
    """The source's name, with as much more as tells this trigger from its others."""
    state = table.state
    name = state.label(state.thing(item.source))
    siblings = [each for each in among if each.source == item.source]
    abilities = list(dict.fromkeys(each.ability for each in siblings))
    if len(abilities) > 1 and item.ability:
        name += f" ({abilities.index(item.ability) + 1}: {item.ability.effects[0].name})"
    subjects = {each.event.subject for each in siblings if each.event}
    if len(subjects) > 1 and item.event and item.event.subject is not None:
        name += f" for {state.label(state.thing(item.event.subject))}"
    return name


def add_ability(table: Table, item: Item, rule: str) -> Item:
    """Puts an ability on the chain, as an object of its own (401.1)."""
    state = table.state
    source = state.thing(item.source)
    name = f"{source.unique_name or source.card.name} ability"
    thing = state.create(source.card, item.controller, Zone.CHAIN, name=name)
    thing.is_ability = True
    state.chain.append(replace(item, thing=thing.id))
    state.items_added += 1
    table.tell(f"{thing.unique_name} is pending on the chain", rule)
    return state.chain[-1]
