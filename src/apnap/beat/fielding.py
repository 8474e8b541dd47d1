"""A card as it takes the field: the engine's definition, less what it loses in this mode."""

import re
from dataclasses import dataclass, fields
from typing import Any

from apnap.api.cards import Cards, listed_tokens
from apnap.api.sight import text_of
from apnap.beat.losses import reasons_to_lose
from apnap.core.errors import Unsupported
from apnap.decks.facts import color_names
from apnap.decks.facts.lookup import facts_of
from apnap.engine.mechanics.keyword_abilities import Ward
from apnap.engine.state.abilities import Cost, Enchant, Spell
from apnap.engine.state.card import Card
from apnap.formats.forge.script import parse_script

KEYWORDS = (
    *("flying", "reach", "first strike", "double strike", "deathtouch", "trample", "lifelink"),
    *("vigilance", "haste", "defender", "menace", "indestructible", "hexproof", "flash", "ward"),
)
NOT_MODELLED = "text that the engine does not model"

_SIZE = re.compile(r"(-?\d{1,4})/(\d{1,4})")
_WARD = re.compile(r"ward:(\d{1,2})")


@dataclass(frozen=True)
class Fielded:
    """`losses` are the reasons for what the card has lost. Its `limits` say what that is."""

    card: Card
    losses: tuple[str, ...] = ()


def field(cards: Cards, name: str) -> Fielded:
    """Raises Unsupported for a card of which nothing usable would be left."""
    if cards.missing(name):
        return _stat_block(cards, cards.spelled(name))
    return _trimmed(cards.definition(name))


def _refusal(name: str, reasons: list[str]) -> Unsupported:
    return Unsupported(f"{name}: cannot take the field: {'; '.join(reasons)}", {name: reasons})


def _trimmed(card: Card) -> Fielded:
    faces = [_trimmed(face) for face in card.faces]
    lost = [(each, reasons) for each in card.abilities if (reasons := reasons_to_lose(each))]
    losses = [reason for _, reasons in lost for reason in reasons]
    losses = list(dict.fromkeys([*losses, *(reason for face in faces for reason in face.losses)]))
    if not losses:
        return Fielded(card)
    has_no_body = "creature" in card.types and card.toughness <= 0
    if lost and (has_no_body or "battle" in card.types):
        raise _refusal(card.name, losses)
    if any(isinstance(each, (Spell, Enchant)) for each, _ in lost):
        raise _refusal(card.name, losses)
    notes = [f"Lost ({', '.join(reasons)}): {text_of(each)}" for each, reasons in lost]
    notes += [note for face in faces if face.losses for note in face.card.limits]
    changed: dict[str, Any] = {
        "abilities": tuple(each for each in card.abilities if not reasons_to_lose(each)),
        "faces": tuple(face.card for face in faces),
        "limits": (*card.limits, *notes),
    }
    printed = {each.name: getattr(card, each.name) for each in fields(card)}
    return Fielded(Card(**(printed | changed)), tuple(losses))


def _stat_block(cards: Cards, name: str) -> Fielded:
    """A creature that the engine refuses keeps its cost, its size and the fifteen keywords."""
    if cards.forge is None or name in listed_tokens(cards):
        raise _refusal(name, [NOT_MODELLED])
    face = parse_script(cards.forge.script(name))[0]
    facts = facts_of(cards, name)
    size = _SIZE.fullmatch(face.value("PT") or "")
    if not facts.is_creature or size is None or int(size[2]) == 0 or facts.cost is None:
        raise _refusal(name, [NOT_MODELLED])
    written = [value.lower() for key, value in face.lines if key == "K"]
    wards = [Ward(Cost(f"{{{found[1]}}}")) for each in written if (found := _WARD.fullmatch(each))]
    keywords = tuple(each for each in KEYWORDS[:-1] if each in written)
    kept = ", ".join([*keywords, *["ward"] * len(wards)])
    try:
        card = Card(
            name,
            facts.cost,
            facts.modelled_types,
            facts.subtypes,
            color_names(facts.colors),
            int(size[1]),
            int(size[2]),
            keywords=keywords,
            abilities=tuple(wards),
            limits=(f"Lost ({NOT_MODELLED}): all its text" + (f" but {kept}" if kept else ""),),
            text=(face.value("Oracle") or "").replace("\\n", "\n"),
            text_colors=color_names(facts.identity),
        )
    except ValueError:  # a symbol in its cost that the engine lacks
        raise _refusal(name, [NOT_MODELLED]) from None
    return Fielded(card, (NOT_MODELLED,))
