"""A whole script as a card, or the reasons why it is not supported."""

import functools
import importlib
import pkgutil
import re
from collections.abc import Callable
from dataclasses import replace

from apnap.core.errors import Unsupported, pieces_of
from apnap.engine.state.abilities import Resolvable
from apnap.engine.state.card import Card
from apnap.formats.forge import translate
from apnap.formats.forge.script import Face, parse_script
from apnap.formats.forge.translate import excerpts, layouts, mending
from apnap.formats.forge.translate.face import checked_card
from apnap.formats.forge.translate.registry import Missing
from apnap.formats.forge.translate.unit import SIZED_BY_EFFECT, Unit

_MOST_SLIPS = 3  # that are mended in one script


@functools.cache
def _load_handlers() -> None:
    for module in pkgutil.walk_packages(translate.__path__, f"{translate.__name__}."):
        importlib.import_module(module.name)


def _with_doubts(card: Card, piece: str) -> Card:
    limits = (*card.limits, *mending.doubts(card.name, piece))
    return replace(card, limits=tuple(dict.fromkeys(limits)))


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
            return mending.amended(script)

    def _translated(self, script: str) -> tuple[Card, str]:
        meant = mending.amended(script)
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
            cards = [each for unit in units if (each := checked_card(unit))]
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
                self._tokens[stem] = pieces_of(error)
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
            raise Missing(*pieces_of(error)) from None
        finally:
            self._loading.remove(name)

    def _load_token(self, stem: str) -> Card:
        try:
            return self.token(stem)
        except Unsupported as error:
            raise Missing(*error.reasons[stem]) from None
