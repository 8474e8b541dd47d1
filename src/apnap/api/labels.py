"""A choice in words and as plain data, for the player who must make it."""

from collections import Counter
from typing import Any

from apnap.api.describing import describe
from apnap.api.prompts import wording_of
from apnap.api.sight import Sight, listed, spoken, text_of, text_of_play
from apnap.engine.rules.faces import traits_of_face
from apnap.engine.rules.permits import option_of
from apnap.engine.rules.turning import ways_to_turn_over
from apnap.engine.state import choice as shapes
from apnap.engine.state import frames
from apnap.engine.state.abilities import Ability, Mode
from apnap.engine.state.choice import Choice, card_of, index_in, verb_of
from apnap.engine.state.context import Context
from apnap.engine.state.mana_cost import format_mana
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.terms import COMMAND, EXILE, HAND, NOBODY, STACK, ZONE_NAMES
from apnap.engine.state.words import Word

# An option's label, and its meaning.
_Labelled = tuple[str, dict[str, Any]]


def describe_choice(state: State) -> dict[str, Any]:
    """The choice that the game waits at."""
    choice = state.choice
    assert choice is not None
    sight = Sight(state, 1 << choice.player)
    labelled = [_option(sight, choice, value) for value in choice.values]
    labels = _told_apart([label for label, _ in labelled])
    source = None if choice.ctx is None else sight.identify_ref(choice.ctx.source)
    subject = None if choice.subject == NOBODY else sight.identify(choice.subject)
    return {
        "player": choice.player,
        "on_behalf_of": None if choice.on_behalf_of == NOBODY else choice.on_behalf_of,
        "kind": choice.kind,
        "prompt": _prompt(sight, choice, source, subject),
        "source": source,
        "subject": subject,
        "text": "" if choice.ctx is None else text_of_play(choice.ctx),
        "options": [
            {"index": index, "label": labels[index], **meaning}
            for index, (_, meaning) in enumerate(labelled)
        ],
    }


def describe_move(choice: dict[str, Any], index: int) -> str:
    """An option of a described choice, in words that stand without the choice."""
    label: str = choice["options"][index]["label"]
    if choice["kind"] == "priority":
        return label
    prompt: str = choice["prompt"]
    return f"{prompt} {label}" if prompt.endswith("?") else f"{prompt}: {label}"


def _told_apart(labels: list[str]) -> list[str]:
    counts = Counter(labels)
    return [
        label if counts[label] == 1 else f"{label} [{labels[: index + 1].count(label)}]"
        for index, label in enumerate(labels)
    ]


def _prompt(
    sight: Sight, choice: Choice, source: dict[str, Any] | None, subject: dict[str, Any] | None
) -> str:
    template = wording_of(choice.kind).prompt
    prompt = template.replace("{source}", spoken(source) if source else "it")
    prompt = prompt.replace("{subject}", spoken(subject) if subject else "it")
    details = [spoken(subject)] if subject and "{subject}" not in template else []
    if choice.shape != shapes.LISTED and choice.items:  # They say what the question is about.
        details += filter(None, [_item(sight, item)[0] for item in choice.items])
    if details:
        mark = "?" if prompt.endswith("?") or choice.shape == shapes.YES_NO else ""
        head, about = prompt.removesuffix("?"), listed(details).rstrip(".")
        prompt = (about if about.startswith(f"{head} ") else f"{head}: {about}") + mark
    if source and "{source}" not in template:
        prompt = f"{spoken(source)}: {prompt}"
    if choice.on_behalf_of != NOBODY:
        prompt = f"For {sight.name(choice.on_behalf_of)}: {prompt}"
    return prompt


def _option(sight: Sight, choice: Choice, value: int) -> _Labelled:
    wording = wording_of(choice.kind)
    if choice.shape == shapes.ACTIONS:
        return _action(sight, value)
    if choice.shape == shapes.YES_NO:
        return "Yes" if value else "No", {"answer": bool(value)}
    if choice.shape == shapes.NUMBERS:
        return wording.option.format(value), {"number": value}
    if choice.shape == shapes.MANA:
        return wording.option.format(format_mana(value) or "no mana"), {"mana": format_mana(value)}
    if value == NOBODY:
        return wording.decline, {"decline": True}
    if choice.shape == shapes.ENTITIES:
        label, meaning = _entity(sight, choice.player, value)
    else:
        assert choice.items is not None
        label, meaning = _item(sight, choice.items[value])
    return wording.option.format(label), meaning


def _entity(sight: Sight, chooser: int, entity: int) -> _Labelled:
    state = sight.state
    if state.is_player(entity):
        return sight.name(entity) + (" (you)" if entity == chooser else ""), {"player": entity}
    zone = ZONE_NAMES[state.zone(entity)]
    where = "" if sight.sees(entity) else f" in the {zone} of {sight.name(state.owner(entity))}"
    return sight.name(entity) + where, {"object": sight.identify(entity), "zone": zone}


def _place(zone: int) -> str:
    return {EXILE: "exile", COMMAND: "the command zone"}.get(zone, f"the {ZONE_NAMES[zone]}")


def _item(sight: Sight, item: object) -> _Labelled:
    if isinstance(item, Active):
        return _ability_of(sight, item.ctx.source, text_of(item.ability))
    if isinstance(item, Context):
        about = ""
        if item.event is not None and item.event.card != NOBODY:
            cause = sight.name_ref(item.event.card)
            about = "" if cause == sight.name_ref(item.source) else f" (for {cause})"
        return _ability_of(sight, item.source, text_of_play(item) + about)
    if isinstance(item, (Ability, Mode)):
        text = text_of(item)
    else:
        text = describe(item) if isinstance(item, Word) else str(item)
    return text, {"item": text}


def _ability_of(sight: Sight, source: int, text: str) -> _Labelled:
    return f"{sight.name_ref(source)}: {text}", {"object": sight.identify_ref(source), "item": text}


def _action(sight: Sight, packed: int) -> _Labelled:
    state = sight.state
    verb, card, index = verb_of(packed), card_of(packed), index_in(packed)
    if verb == shapes.PASS:
        top = state.top(0, STACK)
        return f"Pass, for {sight.name(top)} to resolve" if top else "Pass", {"action": "pass"}
    name, zone = sight.name(card), state.zone(card)
    meaning = {"object": sight.identify(card), "zone": ZONE_NAMES[zone]}
    origin = "" if zone == HAND else f" from {_place(zone)}"
    if verb == shapes.TURN_OVER:
        return _turning_over(sight, card, index, meaning)
    if verb in (shapes.PLAY, shapes.CAST_SPELL) and shapes.face_of(index):
        name, meaning["face"] = _face(state, card, shapes.face_of(index), name)
    if verb == shapes.PLAY:
        return f"Play {name}{origin}", {"action": "play", **meaning}
    if verb == shapes.CAST_SPELL:
        way, how = _way_to_cast(state, card, index)
        return f"Cast {name}{origin}{how}", {"action": "cast", **meaning, "way": way}
    kit = state.traits(card).kit
    is_mana = verb == shapes.ACTIVATE_MANA
    text = text_of(kit.mana[index] if is_mana else kit.activated[index])
    action = "activate_mana" if is_mana else "activate"
    return f"Activate {name}: {text}", {"action": action, **meaning, "ability": index}


def _face(state: State, card: int, face: int, name: str) -> tuple[str, Any]:
    """How the label names it, and its own name."""
    if face == frames.DOWN:
        return f"{name} face down", "face-down"
    traits = traits_of_face(state, card, face)
    how = " as a prototype" if traits.layout() == frames.PROTOTYPE else ""
    return f"{traits.name} ({card}){how}", traits.name


def _turning_over(sight: Sight, card: int, index: int, meaning: dict[str, Any]) -> _Labelled:
    way = ways_to_turn_over(sight.state, card)[index]
    name, cost = sight.name(card), describe(way.cost)
    if way.door:
        door = traits_of_face(sight.state, card, way.door).name
        return f"Unlock {door} ({card}): {cost}", {"action": "unlock", **meaning, "face": door}
    return f"Turn {name} face up: {cost}", {"action": "turn_face_up", **meaning, "cost": cost}


def _way_to_cast(state: State, card: int, index: int) -> tuple[str, str]:
    """Its name, and what the label says of it."""
    option = option_of(state, card, index)
    if option is not None:
        cost = "" if option.cost is None else f": {describe(option.cost)}"
        return option.name, f" with {option.name}{cost}"
    if shapes.faceless(index) == shapes.WITHOUT_PAYING:
        return "free", " without paying its mana cost"
    return "normal", ""
