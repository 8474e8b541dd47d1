"""A whole script as a card, or the reasons why it is not supported."""

import functools
import importlib
import pkgutil
import re
from collections.abc import Callable
from dataclasses import replace

from apnap.core.errors import Unsupported
from apnap.engine.mechanics.patterns import Moves
from apnap.engine.mechanics.rare.battles import Siege
from apnap.engine.mechanics.rare.copying import EnterAs
from apnap.engine.mechanics.rewrites import EnterWithCounters, Modify
from apnap.engine.state.abilities import Ability, Resolvable, Spell
from apnap.engine.state.card import Card, words_within
from apnap.engine.state.statics import Continuous, Replacement
from apnap.engine.state.subtypes import is_known_subtype
from apnap.engine.state.terms import COLOR_NAMES, TYPE_NAMES
from apnap.engine.state.words import DEFINE_SIZE_LAYER
from apnap.formats.forge import translate
from apnap.formats.forge.script import Face, parse_script
from apnap.formats.forge.translate import costs, excerpts, ignored, layouts, mending, respelling
from apnap.formats.forge.translate.abilities import abilities_of, keywords_of
from apnap.formats.forge.translate.contradictions import contradictions
from apnap.formats.forge.translate.crosscheck import omissions
from apnap.formats.forge.translate.printed import without_reminders
from apnap.formats.forge.translate.registry import Missing, keyword
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.unit import SIZED_BY_EFFECT, Unit

_CHARACTERISTICS = (
    "Name",
    "ManaCost",
    "Types",
    "PT",
    "Loyalty",
    "Defense",
    "Colors",
    *layouts.LAYOUT_LINES,
)
_MOST_SLIPS = 3  # that are mended in one script
_TWO_WORD_SUBTYPES = ("Time Lord",)


class Translator:
    """Translates card scripts, and remembers the tokens that they make."""

    def __init__(
        self,
        token_script: Callable[[str], str | None] = lambda stem: None,
        card_script: Callable[[str], str | None] = lambda name: None,
    ) -> None:
        _load_handlers()
        self._card_script = card_script
        self._loading: set[str] = set()
        self._token_script = token_script
        self._tokens: dict[str, Card | list[str]] = {}

    def card(self, script: str) -> Card:
        """Raises Unsupported, with every missing piece."""
        return self._translated(script)[0]

    def corrected(self, script: str) -> str:
        """The script that `card` translates: this one, unless it has to be mended."""
        try:
            return self._translated(script)[1]
        except Unsupported:
            return respelling.amended(script)

    def _translated(self, script: str) -> tuple[Card, str]:
        meant = respelling.amended(script)
        try:
            card, corrected = self._as_written(meant), meant
        except Unsupported as error:
            mended = self._mended(meant, error, _MOST_SLIPS)
            if mended is None:
                raise
            card, corrected = mended
        return card if meant == script else _with_doubts(card, "script that is amended"), corrected

    def _mended(self, script: str, error: Unsupported, slips: int) -> tuple[Card, str] | None:
        piece = next(iter(error.reasons.values()))[0]
        cards = []
        for proposal in mending.proposals(script, piece) if slips else []:
            try:
                cards.append((self._as_written(proposal), proposal))
            except Unsupported as other:
                is_progress = piece not in next(iter(other.reasons.values()))
                if is_progress and (mended := self._mended(proposal, other, slips - 1)):
                    cards.append(mended)
        if len(cards) != 1:
            return None
        card, corrected = cards[0]
        return _with_doubts(card, piece), corrected

    def _as_written(self, script: str) -> Card:
        faces = [self._written_out(face) for face in parse_script(script)]
        units = [Unit(face, self._load_token, self._load_card) for face in faces]
        card = None
        with units[0].collecting():
            layout = layouts.layout_of(faces)
            layouts.share_keywords(faces)
            for unit in units:
                unit.layout, unit.is_second_face = layout, unit is not units[0]
            cards = [each for unit in units if (each := _checked_card(unit))]
            if len(cards) == len(units):
                card = layouts.with_prototype(faces[0], layouts.joined(layout, cards))
        missing = list(dict.fromkeys(piece for unit in units for piece in unit.missing))
        if card is None or missing:
            name = layouts.name_of(faces) or "a card with no name"
            raise Unsupported(f"{name}: {'; '.join(missing)}", {name: missing})
        return card

    def excerpt(self, script: str, part: str) -> Resolvable:
        """One effect of a script's front face: see `excerpts`. Raises Unsupported."""
        unit = Unit(parse_script(script)[0], self._load_token, self._load_card)
        with unit.collecting():
            ability = excerpts.excerpt(unit, part)
            if not unit.missing:
                return ability
        raise Unsupported(f"{unit.name}: {'; '.join(unit.missing)}", {unit.name: unit.missing})

    def _written_out(self, face: Face) -> Face:
        """A face may be given as the name of a card that it repeats."""
        script = (
            self._card_script(face.value("CopyFaceFrom") or "") if len(face.lines) == 1 else None
        )
        return face if script is None else parse_script(script)[0]

    def token(self, stem: str) -> Card:
        """The token of a script's name. Raises Unsupported."""
        if stem not in self._tokens:
            self._tokens[stem] = ["token that makes itself"]
            script = self._token_script(stem.removesuffix(SIZED_BY_EFFECT))
            if script is not None and stem.endswith(SIZED_BY_EFFECT):
                script = re.sub(r"(?m)(?<=^PT:)\*(?=/)|(?<=^PT:./)\*$", "0", script)
            try:
                self._tokens[stem] = (
                    ["unknown token script"] if script is None else self.card(script)
                )
            except Unsupported as error:
                self._tokens[stem] = [piece for each in error.reasons.values() for piece in each]
        token = self._tokens[stem]
        if isinstance(token, list):
            raise Unsupported(f"token {stem}: {'; '.join(token)}", {stem: token})
        return token

    def _load_card(self, name: str) -> Card:
        """A card that another makes a token of by name."""
        script = self._card_script(name)
        if script is None or name in self._loading:
            raise Missing("token of a card that is unknown, or that makes itself")
        self._loading.add(name)
        try:
            return self.card(script)
        except Unsupported as error:
            raise Missing(*(piece for each in error.reasons.values() for piece in each)) from None
        finally:
            self._loading.remove(name)

    def _load_token(self, stem: str) -> Card:
        try:
            return self.token(stem)
        except Unsupported as error:
            raise Missing(*error.reasons[stem]) from None


def _with_doubts(card: Card, piece: str) -> Card:
    limits = (*card.limits, *mending.doubts(card.name, piece))
    return replace(card, limits=tuple(dict.fromkeys(limits)))


@functools.cache
def _load_handlers() -> None:
    for module in pkgutil.walk_packages(translate.__path__, f"{translate.__name__}."):
        importlib.import_module(module.name)


def _checked_card(unit: Unit) -> Card | None:
    with unit.collecting():
        card = _card(unit)
        if not unit.missing:
            unit.missing += omissions(card) + contradictions(card)
        return card
    return None


def _card(unit: Unit) -> Card:
    face = unit.face
    abilities: list[Ability] = []
    keywords: list[str] = []
    for key, value in face.lines:
        if key in ("A", "T", "S", "R"):
            abilities += abilities_of(Scope(unit), key, value)
        elif key == "K" or (key == "Text" and keyword.find(Scope(unit), value) is not None):
            simple, others = keywords_of(Scope(unit), [value])
            keywords += simple
            abilities += others
        elif key not in _CHARACTERISTICS and not ignored.is_ignored_line(key, value, face):
            unit.lack(f"line {key[:40]}")
    if any(sum(key == name for key, _ in face.lines) > 1 for name in _CHARACTERISTICS):
        unit.lack("line given twice")
    if sum(isinstance(ability, Spell) for ability in abilities) > 1:
        unit.lack("several spell abilities")

    cost = _mana_cost(unit)
    types, subtypes = _type_line(unit)
    if "battle" in types or face.value("Defense"):
        abilities.append(_siege(unit, subtypes))
    if face.value("Loyalty") == "X":  # CR 107.3m, 306.5b
        counters = Modify(EnterWithCounters("loyalty", Scope(unit).amount("Count$xPaid")), True)
        abilities.append(Replacement(Moves(destinations=("battlefield",)), counters, own=True))
    power, toughness = _size(unit, abilities)
    _check_variables(unit)
    return Card(
        unit.name,
        cost,
        types,
        subtypes,
        _colors(unit),
        power,
        toughness,
        _loyalty(unit),
        tuple(dict.fromkeys(keywords)),
        tuple(abilities),
        unit.x_mana,
        tuple(unit.limits),
        (face.value("Oracle") or "").replace("\\n", "\n"),
        text_colors=_text_colors(unit, cost),
    )


def _text_colors(unit: Unit, cost: str | None) -> tuple[str, ...]:
    """The colours that mana symbols outside reminder text add to its identity (CR 903.4)."""
    text = without_reminders(unit.face.value("Oracle") or "")
    letters = set("".join(re.findall(r"\{([WUBRGCP2/]+)\}", text))) - set(cost or "")
    return tuple(
        name for name, letter in zip(COLOR_NAMES, "WUBRG", strict=True) if letter in letters
    )


def _mana_cost(unit: Unit) -> str | None:
    text = unit.face.value("ManaCost") or "no cost"
    if text == "no cost":
        return None
    if "S" in text.split():  # it would be paid wrongly if the spell were given convoke
        raise Missing("{S} in the mana cost of a spell")
    if "X" in text.split():
        costs.require_announced_x(Scope(unit))
    return costs.mana_symbols(text)


def _type_line(unit: Unit) -> tuple[tuple[str, ...], tuple[str, ...]]:
    text = " ".join(unit.types)
    words = re.findall("|".join([*_TWO_WORD_SUBTYPES, r"\S+"]), text)
    types = tuple(word.lower() for word in words if word.lower() in TYPE_NAMES)
    subtypes = tuple(word for word in words if word.lower() not in TYPE_NAMES)
    if words[:1] == ["Dungeon"] and (unit.face.value("K") or ""):  # CR 309.1
        return (), ()
    if not unit.name or not types:
        raise Missing(f"type {words[0]}" if words and unit.name else "card with no name or type")
    for word in subtypes:
        if not is_known_subtype(word):
            unit.lack(f"type {word}")
    return types, subtypes


def _size(unit: Unit, abilities: list[Ability]) -> tuple[int, int]:
    text = unit.face.value("PT") or "0/0"
    halves = text.split("/")
    if len(halves) == 2 and all(re.fullmatch(r"[+-]?[0-9]{1,6}", half) for half in halves):
        return int(halves[0]), int(halves[1])
    # A star stands for what a characteristic-defining ability sets, or else for 0 (CR 208.2).
    is_defined = any(
        change.layer() == DEFINE_SIZE_LAYER
        for ability in abilities
        if isinstance(ability, Continuous)
        for change in ability.changes
    )
    is_set_on_entering = any(
        isinstance(word, EnterAs) for each in abilities for word in words_within(each)
    )
    if len(halves) != 2 or not (is_defined or is_set_on_entering):
        raise Missing("power or toughness that no ability defines")
    power, toughness = (int(half) if half.isdigit() else 0 for half in halves)
    return power, toughness


def _siege(unit: Unit, subtypes: tuple[str, ...]) -> Ability:
    text = unit.face.value("Defense") or ""
    if subtypes != ("Siege",) or not re.fullmatch(r"[0-9]{1,6}", text):
        raise Missing("battle that is no Siege with a fixed defense")
    return Siege(int(text))


def _loyalty(unit: Unit) -> int:
    text = unit.face.value("Loyalty") or "0"
    if text == "X" and "X" in (unit.face.value("ManaCost") or ""):
        return 0
    if not re.fullmatch(r"[0-9]{1,6}", text):
        raise Missing("variable loyalty")
    return int(text)


def _colors(unit: Unit) -> tuple[str, ...] | None:
    text = unit.face.value("Colors")
    if ("K", "Devoid") in unit.face.lines:
        return ()  # CR 702.114a
    if text is None:
        return None
    if text == "all":
        return COLOR_NAMES
    names = [
        name.strip().lower() for name in text.split(",") if name.strip().lower() != "colorless"
    ]
    if not set(names) <= set(COLOR_NAMES):
        raise Missing(f"colour {text}")
    return tuple(name for name in COLOR_NAMES if name in names)


def _check_variables(unit: Unit) -> None:
    """A variable that nothing read is only a symptom while something else is missing."""
    for name in unit.face.svars.keys() & ignored.SVARS:
        unit.used_svars.add(name)
        unit.excuse_svars(unit.face.svars[name])
    for name, value in unit.face.svars.items():  # a hint that another variable carries
        if value.removeprefix("SVar:").partition(":")[0] in ignored.SVARS and ":" in value:
            unit.used_svars.add(name)
    is_leftover = unit.face.svars.get("X") == "Count$xPaid"
    if is_leftover and not re.search(r"\bX\b", unit.face.value("Oracle") or "X"):
        unit.used_svars.add("X")
    if not unit.missing:
        for name in unit.face.svars:
            if name not in unit.used_svars:
                unit.lack(f"unused SVar {name}")
