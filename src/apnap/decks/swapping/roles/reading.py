"""From a card's definition to its role."""

from collections.abc import Iterator
from dataclasses import replace

from apnap.decks.facts import BASIC_LANDS
from apnap.decks.swapping.roles import terms
from apnap.decks.swapping.roles.effects import ENTER_LARGER, deeds_of, deeds_of_ability
from apnap.decks.swapping.roles.extents import USUAL_X, needs_in, qualities_in, size_of
from apnap.decks.swapping.roles.frame import Frame
from apnap.decks.swapping.roles.mana import mana_made
from apnap.decks.swapping.roles.netting import netted, role_from
from apnap.decks.swapping.roles.parties import party_in
from apnap.decks.swapping.roles.prices import casting
from apnap.decks.swapping.roles.role import ACTIVATED, ALWAYS, EACH, ON_CAST, YOU, Deed, Role
from apnap.engine.mechanics.changes import SetSize
from apnap.engine.mechanics.cost_parts import PayCounters
from apnap.engine.mechanics.keyword_abilities import Equip
from apnap.engine.mechanics.sagas import Saga
from apnap.engine.state import abilities as a
from apnap.engine.state.card import Card
from apnap.engine.state.statics import Continuous, Replacement

_CAST_ALONE = ("split", "room", "modal", "adventure", "omen")  # layouts whose every face is
_TURNED = 0.35  # the odds of getting to a face that cannot be cast
_KEYWORD_HARMS = (
    *("echo", "cumulative upkeep", "fading", "vanishing", "phasing", "defender"),
    *("gift", "champion"),
)
_PART_OF_PRICE = (a.CastOption, a.ExtraCost, a.Enchant, a.Morph)


def read_role(card: Card) -> Role:
    if len(card.faces) == 2:
        return role_from([deed for face in card.faces for deed in _face(face, casting(face))])
    frame = casting(card)
    deeds = _face(card, frame)
    for face in card.faces if card.layout != "prototype" else ():
        if card.layout not in _CAST_ALONE:
            back = _face(face, frame.hedged(_TURNED, "once it has turned over"))
            deeds += [deed for deed in back if deed.pays == YOU]
        elif "land" in face.types and "land" not in card.types:
            deeds.append(frame.boon("keyword", manner="land on its back"))
        elif "land" in face.types:
            frame = frame.hedged(0.7, "one face or the other")
            deeds = _face(card, frame) + _face(face, frame)
        else:
            deeds += _face(face, casting(face).hedged(1, needs=terms.colors_in(face.cost or "")))
    return role_from(deeds)


def _face(card: Card, frame: Frame) -> list[Deed]:
    host = next((each.target for each in card.abilities if isinstance(each, a.Enchant)), None)
    frame = replace(frame, host=host)
    if host and party_in(host.filter, frame) == YOU:
        frame = frame.hedged(1, needs=qualities_in(host.filter))
    deeds = list(_body(card, frame))
    equips = [terms.mana_in(each.cost.mana) for each in card.abilities if isinstance(each, Equip)]
    frame = frame.on_terms(mana=frame.terms.mana + 0.7 * min(equips, default=0))
    lasting = frame.on_terms(when=ALWAYS, repeats=True, is_instant=False)
    if letters := "".join(c for c, land in BASIC_LANDS.items() if land in card.subtypes):
        deeds.append(lasting.on_terms(when=ACTIVATED).boon("mana", manner=letters))
        deeds += [lasting.boon("land type", manner=BASIC_LANDS[color]) for color in letters]
    for keyword in card.keywords:
        deeds.append(_keyword(keyword, lasting))
    for ability in card.abilities:
        is_spell = isinstance(ability, a.Spell)
        deeds += netted(list(_ability(ability, card, frame if is_spell else lasting)))
    return [deed for deed in deeds if deed.what != ENTER_LARGER]


def _keyword(name: str, frame: Frame) -> Deed:
    if name in _KEYWORD_HARMS:
        return frame.harm(name, YOU, manner="itself")
    return frame.boon("keyword", manner=name)


def _body(card: Card, frame: Frame) -> Iterator[Deed]:
    """Its `size` is its power, and its `reach` holds its toughness."""
    if "creature" not in card.types:
        return
    power, toughness = float(card.power), float(card.toughness)
    most = frame.terms.mana + 2  # What a size that varies can be counted on for.
    for ability in card.abilities:
        for change in ability.changes if isinstance(ability, Continuous) else ():
            if isinstance(change, SetSize) and change.defining:
                power = min(size_of(change.power), most) if change.power else power
                toughness = min(size_of(change.toughness), most) if change.toughness else toughness
                frame = frame.hedged(1, "its size varies", needs_in(change, frame))
        for part in ability.abilities if isinstance(ability, a.Keyword) else (ability,):
            for deed in deeds_of_ability(part, Frame(Deed(""))) if _is_own(part) else ():
                more = deed.size * deed.odds**2 * (deed.what == ENTER_LARGER)
                power, toughness = power + more, toughness + more
    reach = (("toughness", round(toughness, 2)),)
    yield frame.on_terms(is_instant=False).boon("body", size=round(power, 2), reach=reach)


def _is_own(ability: a.Ability) -> bool:
    return isinstance(ability, Replacement) and ability.own


def _ability(ability: a.Ability, card: Card, frame: Frame) -> Iterator[Deed]:
    match ability:
        case Saga():
            if "creature" in card.types:
                yield (
                    frame.on_terms(when="after its last chapter")
                    .hedged(0.3)
                    .harm("lose itself", YOU)
                )
            for number, chapter in enumerate(ability.chapters):
                told = replace(frame, targets=chapter.targets).hedged(0.8**number)
                yield from deeds_of(chapter.effect, told.on_terms(when=ON_CAST, repeats=False))
        case a.Keyword():
            yield _keyword(ability.keyword(), frame)
            if ability.keyword() in ("cycling", "living weapon", "chapter"):
                for part in ability.abilities:
                    yield from _ability(part, card, frame)
        case a.ManaAbility() | a.Activated():
            yield from _activated(ability, card, frame)
        case _ if not isinstance(ability, _PART_OF_PRICE):
            is_elsewhere = not {"battlefield", "stack", "any"}.intersection(ability.zones)
            frame = frame.hedged(0.3) if is_elsewhere else frame
            yield from deeds_of_ability(ability, frame)


def _activated(ability: a.ManaAbility | a.Activated, card: Card, frame: Frame) -> Iterator[Deed]:
    cost = ability.cost
    if "battlefield" not in ability.zones:
        frame = Frame(Deed("")).hedged(0.5 if "hand" in ability.zones else 0.4)
    is_limited = any(isinstance(part, PayCounters) for part in cost.parts) or ability.per_object
    repeats = not terms.uses_up_source(cost) and not is_limited
    frame = frame.on_terms(when=ACTIVATED, repeats=repeats)
    if isinstance(ability, a.ManaAbility):
        frame = terms.under(ability.condition, frame)
        # Mana that it takes comes off the mana that it makes.
        paid = terms.paying(replace(cost, mana=""), frame)
        paid = paid.hedged(0.45) if paid.terms.mana - frame.terms.mana > 0.5 else paid
        paid = paid.hedged(0.8, "takes mana") if cost.mana else paid
        made = mana_made(ability.adds, ability.spend_only, YOU, paid)
        yield made._replace(size=max(0, made.size - terms.mana_in(cost.mana)))
        yield from deeds_of(ability.effect, frame) if ability.effect else ()
        return
    frame = terms.paying(cost, frame).on_terms(
        is_instant=not (ability.sorcery_speed or ability.loyalty)
    )
    if ability.loyalty:
        spent = sum(size_of(part.count) for part in cost.parts if isinstance(part, PayCounters))
        loyalty = card.loyalty or USUAL_X
        frame = frame.on_terms(repeats=2 * spent <= loyalty).hedged(0.12 if spent > loyalty else 1)
    elif cost.tap and "creature" in card.types and "haste" not in card.keywords:
        frame = frame.hedged(0.75)
    for deed in deeds_of_ability(ability, frame):
        if deed.what == "mana" and deed.size <= terms.mana_in(cost.mana):
            continue  # It only gives back what it took.
        is_anyones = ability.activators is not None and deed.pays == YOU
        yield deed._replace(pays=EACH) if is_anyones else deed
