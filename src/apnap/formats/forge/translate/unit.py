"""One script being translated: its variables, which of them have been used, and what is missing."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from apnap.engine.state.card import Card
from apnap.formats.forge.script import Face
from apnap.formats.forge.translate.registry import Missing

_DEEPEST_VARIABLE = 60
_MOST_EXPANSIONS = 5_000
_LONGEST_PIECE = 200
_SET_ELSEWHERE = "variable that is read where it may not have been set"
# Added to the name of a token script whose power and toughness the effect gives.
SIZED_BY_EFFECT = " sized"
_REMEMBERS = re.compile(r"\b(?!RememberObjects|RememberNumber)Remember\w*\$")


def _imprints(text: str) -> bool:
    return re.search(r"\bImprint\w*\$", text) is not None


def _remembers(text: str) -> bool:
    is_for_another_object = re.search(r"\$ (Effect|DelayedTrigger|ImmediateTrigger)\b", text)
    return bool(
        _REMEMBERS.search(text) or ("RememberObjects$" in text and not is_for_another_object)
    )


# For each of Forge's lists, what clears it and whether a text writes to it.
_LISTS = {"ClearRemembered$": _remembers, "ClearImprinted$": _imprints}


class Unit:
    def __init__(
        self, face: Face, load_token: Callable[[str], Card], load_card: Callable[[str], Card]
    ) -> None:
        self.face = face
        self.name = face.value("Name") or ""
        self.oracle = face.value("Oracle") or ""
        self.types = (face.value("Types") or "").split()
        self.load_token = load_token
        self.load_card = load_card
        self.missing: list[str] = []
        self.limits: list[str] = []
        self.x_mana = ""
        self.layout = ""
        self.is_second_face = False
        self.used_svars: set[str] = set()
        self._open_svars: list[str] = []
        self._expanded_svars: set[str] = set()
        self._set_svars: set[str] = set()
        self._expansions = 0
        self.keeps_memory = self._keeps_memory()

    @property
    def is_instant_or_sorcery(self) -> bool:
        return "Instant" in self.types or "Sorcery" in self.types

    @property
    def script(self) -> str:
        """All of its lines and variables as one text, in which to look for a word."""
        return f"{self.face.lines} {self.face.svars}"

    def lack(self, piece: str) -> None:
        if len(piece) > _LONGEST_PIECE:  # It may quote any part of the script.
            piece = f"{piece[:_LONGEST_PIECE]}..."
        if piece not in self.missing:
            self.missing.append(piece)

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """Note a missing piece and go on, so that a card reports all that it lacks."""
        try:
            yield
        except Missing as missing:
            for piece in missing.args:
                self.lack(piece)
        except ValueError as error:  # a word refused a name
            self.lack(f"value: {str(error).partition(':')[0]}")

    @contextmanager
    def svar(self, name: str) -> Iterator[str]:
        """The body of a variable, for as long as it is being translated."""
        if name not in self.face.svars:
            raise Missing(f"undefined SVar {name[:40]}")
        self._expansions += 1
        if name in self._open_svars:
            raise Missing("SVar that refers to itself")
        if len(self._open_svars) > _DEEPEST_VARIABLE or self._expansions > _MOST_EXPANSIONS:
            raise Missing("SVars nested too deeply")
        if name in self._set_svars:
            raise Missing(_SET_ELSEWHERE)
        self._expanded_svars.add(name)
        self.used_svars.add(name)
        self._open_svars.append(name)
        try:
            yield self.face.svars[name]
        finally:
            self._open_svars.pop()

    def is_stored(self, name: str) -> bool:
        """Whether a trigger keeps a number of its own in the variable, for other abilities."""
        start = self.face.svars.get(name, "0")
        if "Static$" not in str(self.face.lines) or not re.fullmatch(r"(Number\$)?\d+", start):
            return False
        script = self.script
        is_own = not re.search(r"\$ (Effect|DelayedTrigger)\b", script)
        return is_own and f"StoreSVar | SVar$ {name} " in script

    def set_svar(self, name: str) -> None:
        """An effect gives the variable its value, so nothing may go by the one in the script."""
        if name in self._expanded_svars:
            raise Missing(_SET_ELSEWHERE)
        self._set_svars.add(name)
        self.used_svars.add(name)

    def svars_behind(self, text: str) -> set[str]:
        """The variables that a text mentions, directly or through others."""
        found: set[str] = set()
        texts = [text]
        while texts:
            for word in re.findall(r"\w+", texts.pop()):
                # A comparison runs its operator into the name, as in `GEX`.
                for name in (word, re.sub(r"^\w*?(LT|LE|EQ|NE|GE|GT)", "", word)):
                    if name in self.face.svars and name not in found:
                        found.add(name)
                        texts.append(self.face.svars[name])
        return found

    def texts_behind(self, text: str) -> list[str]:
        """The bodies of those variables, in the order of their names."""
        return [self.face.svars[name] for name in sorted(self.svars_behind(text))]

    def excuse_svars(self, hint: str) -> None:
        """Count as used the numbers that an ignored hint refers to. Abilities are never excused."""
        behind = self.svars_behind(hint)
        self.used_svars |= {name for name in behind if "|" not in self.face.svars[name]}

    def _is_memory_private(self) -> bool:
        """Whether one instruction alone uses the memory, so that each resolution starts afresh."""
        uses = set()
        for key, value in self.face.lines:
            texts = [value, *self.texts_behind(value)]
            found = frozenset(text for text in texts if re.search("Remember|Imprint", text))
            if found and key in ("S", "R", "K"):
                return False
            if found and key in ("A", "T"):
                uses.add(found)
        grants = any("Triggers$" in text or "Abilities$" in text for use in uses for text in use)
        return len(uses) == 1 and not grants

    def _keeps_memory(self) -> bool:
        """Whether what Forge remembers on the card outlasts the resolution that remembers it."""
        if self.is_instant_or_sorcery:
            return False
        for key, value in self.face.lines:  # such a trigger takes notes for other abilities
            if key == "T" and "Static$" in value:
                if any(map(_remembers, self.texts_behind(value))):
                    return True
        if self._is_memory_private():
            return False
        for key, value in self.face.lines:
            if key in ("A", "T", "S", "R", "K"):
                texts = [value, *self.texts_behind(value)]
                for clears, writes in _LISTS.items():
                    if any(map(writes, texts)) and not any(clears in text for text in texts):
                        return True
        return False
