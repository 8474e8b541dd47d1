"""Might, keywords and passive abilities, worked out afresh whenever they are read (473)."""

from collections.abc import Sequence

from apnap.core.errors import Unsupported
from apnap.riftbound.kernel.model import KEYWORDS, Ability, Expr, Form, Null
from apnap.riftbound.kernel.state import NOBODY, Seat, State, Thing, Zone
from apnap.riftbound.kernel.table import Scope, Table

VICTORY_SCORE = 8
MIGHTY = 5


def passive_total(
    table: Table,
    word: str,
    about: Thing,
    *,
    keyword: str | None = None,
    asker: Seat = NOBODY,
    chosen: Sequence[Thing] = (),
    own: bool = False,
) -> int:
    """What the passive abilities of one word add up to: those in force, or the object's `own`."""
    total = 0
    for source in [about] if own else table.state.active():
        for ability in source.card.abilities:
            if ability.form is not Form.PASSIVE:
                continue
            for effect in ability.effects:
                if effect.name == word and effect.arguments.get("keyword") == keyword:
                    scope = Scope(table, source, source.controller, asker=asker, chosen=chosen)
                    total += _consult(scope, ability, effect, about)
    return total


def _consult(scope: Scope, ability: Ability, effect: Expr, about: Thing) -> int:
    question, open_questions = (effect, scope.source, about), scope.table.consulting
    if question in open_questions:
        name, why = scope.source.card.name, "abilities that depend on each other (478)"
        raise Unsupported(f"{name} is not modelled here: {why}", {name: [why]})
    open_questions.add(question)
    try:
        return int(effect(scope.about(about))) if scope.holds(ability.only) else 0
    except Null:
        return 0
    finally:
        open_questions.remove(question)


def _in_force(state: State, word: str) -> list[Expr]:
    passives = [each for source in state.active() for each in source.card.having(Form.PASSIVE)]
    return [effect for each in passives for effect in each.effects if effect.name == word]


def require_independent(table: Table) -> None:
    """Refuses a board whose Might or keywords could not be read, before anyone is shown it."""
    for word in ("might", "grant"):
        for effect in _in_force(table.state, word):
            for thing in table.state.active():
                passive_total(table, word, thing, keyword=effect.arguments.get("keyword"))


def keyword(table: Table, thing: Thing, name: str) -> int:
    """The keyword's value, summed over its instances (807.2), or 0."""
    printed = sum(each.amount for each in thing.card.abilities if each.keyword == name)
    given = sum(each.amount for each in thing.changes if each.what == name)
    granted = passive_total(table, "grant", thing, keyword=name) if thing.in_play else 0
    return printed + given + granted


def keywords(table: Table, thing: Thing) -> dict[str, int]:
    """Each keyword that the object has, with its value."""
    named = {each.keyword for each in thing.card.abilities} | {each.what for each in thing.changes}
    if thing.in_play and thing.card.kind != "rune":
        named |= {each.arguments["keyword"] for each in _in_force(table.state, "grant")}
    values = {name: keyword(table, thing, name) for name in KEYWORDS if name in named}
    return {name: value for name, value in values.items() if value}


def actual_might(table: Table, unit: Thing) -> int:
    """It may be negative, which only arithmetic sees (143.2.b.1)."""
    if unit.zone is not Zone.BOARD:
        return unit.face.might  # 711
    total = unit.card.might + unit.buffed + passive_total(table, "might", unit)
    total += sum(each.amount for each in unit.changes if each.what == "might")
    for gear in attached_to(table.state, unit):
        total += sum(each.amount for each in gear.card.having(Form.ATTACHED))
    if unit.designation:
        total += keyword(table, unit, "assault" if unit.designation == "attacker" else "shield")
    return total


def might(table: Table, unit: Thing) -> int:
    return max(0, actual_might(table, unit))


def has_lethal_damage(table: Table, unit: Thing) -> bool:
    return unit.damage > 0 and unit.damage >= might(table, unit)  # 142.4.b


def attached_to(state: State, unit: Thing) -> list[Thing]:
    return [each for each in state.things.values() if each.attached_to == unit.id]


def is_alone(state: State, unit: Thing) -> bool:
    return state.on_board("unit", unit.controller, unit.place) == [unit]  # 740.2.a


def victory_score(table: Table) -> int:
    anything = table.state.zone(Zone.BATTLEFIELD)[0]
    return VICTORY_SCORE + passive_total(table, "victory_score", anything)


def unmodelled_in_play(state: State) -> dict[str, list[str]]:
    """The cards whose text is in force and is not modelled. They could change any answer."""
    found = {each.card.name: list(each.card.gaps) for each in state.active() if each.card.gaps}
    for each in state.things.values():
        if each.attached_to is not None and (each.card.gaps or each.card.attached_gaps):
            found[each.card.name] = [*each.card.gaps, *each.card.attached_gaps]
    return found
