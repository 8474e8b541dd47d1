"""Riftbound's answers, on the cards in the user's folder of data or else the practice cards."""

import functools
from dataclasses import replace
from typing import Any

from apnap.riftbound.answers import actions_verdict, moves_told, step_verdict
from apnap.riftbound.cards.library import Library
from apnap.riftbound.kernel.game import Game
from apnap.riftbound.review import review_verdict
from apnap.riftbound.scripts.positions import Move, Script
from apnap.server.work.setting import Setting

_SOURCE = "position"


@functools.cache
def _library() -> Library:
    return Library.load()


@functools.lru_cache(maxsize=2)  # A position is asked about several times before it changes.
def _played(position: str) -> tuple[Game, list[Move]]:
    return Script.parse(position, _SOURCE, _library()).play()


def actions(_: Setting, position: str) -> dict[str, Any]:
    game, moves = _played(position)
    verdict = actions_verdict(game, _library())
    return replace(verdict, result={**verdict.result, "moves": moves_told(moves)}).to_dict()


def may(_: Setting, position: str, step: str) -> dict[str, Any]:
    return step_verdict(_played(position)[0], _library(), step).to_dict()


def review(_: Setting, position: str) -> dict[str, Any]:
    return review_verdict(Script.parse(position, _SOURCE, _library()), _library()).to_dict()
