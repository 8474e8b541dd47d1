"""Reading the settings in a name like `mcts:iterations=500,turns=2`, and users' `module:name`."""

import functools
import importlib
import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from apnap.api.cards import Cards
from apnap.api.deck import Deck, decks_at
from apnap.core.errors import InvalidInput
from apnap.core.spelling import did_you_mean, quoted

_NOT_IN_NAMES = ("weights", "seed")


def settings_in(text: str, maker: Callable[..., object], cards: Cards | None) -> dict[str, Any]:
    """The arguments for `maker`, which checks their values."""
    known = [name for name in inspect.signature(maker).parameters if name not in _NOT_IN_NAMES]
    settings: dict[str, Any] = {}
    for part in text.split(",") if text else ():
        key, _, value = map(str.strip, part.partition("="))
        if key not in known:
            hint = did_you_mean(key, known) or f"; it has {', '.join(known)}"
            raise InvalidInput(f"it has no setting {quoted(key)}{hint}")
        if key in settings or not value:
            raise InvalidInput(f"give {key} once, as {key}=VALUE")
        if key == "decks":
            settings[key] = _decks(value, cards)
        else:
            settings[key] = _function(value) if key == "model" else _plain(value)
    return settings


def _plain(text: str) -> object:
    for kind in (int, float):
        try:
            return kind(text)
        except ValueError:
            continue
    return text


@functools.lru_cache(maxsize=8)
def _decks(text: str, cards: Cards | None) -> list[Deck]:
    """Decks, and folders of them, joined by `+`."""
    pool = cards or Cards.load()
    return [deck for name in text.split("+") for deck in decks_at(name, pool)]


def _function(text: str) -> object:
    module_name, _, name = text.partition(":")
    if not module_name or not name:
        raise InvalidInput(f"name the model as module:function, not {quoted(text)}")
    module = users_module(module_name)
    if not hasattr(module, name):
        hint = did_you_mean(name, vars(module))
        raise InvalidInput(f"the module has no function {quoted(name)}{hint}")
    return getattr(module, name)


def users_module(name: str) -> ModuleType:
    # An installed command does not look in the working folder, where a user's module usually is.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        return importlib.import_module(name)
    except (Exception, SystemExit) as error:
        hint = "; name the module without .py" if name.endswith(".py") else ""
        raise InvalidInput(f"importing it raised {summary(error)}{hint}") from error


def summary(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")[:500]
