"""Roles, candidates and results as plain data."""

from typing import Any

from apnap.decks.facts import Facts
from apnap.decks.swapping.changes import Change
from apnap.decks.swapping.ranking import Candidate, Rated
from apnap.decks.swapping.roles.role import OPPONENT, Deed, Role
from apnap.decks.swapping.roles.wording import phrase

_UNSAID = ("land type", "exile from library", "transform")


def role_data(facts: Facts, role: Role) -> dict[str, Any]:
    drawbacks = list(dict.fromkeys(drawback.text for drawback in role.drawbacks))
    deeds = [deed for deed in role.deeds if deed.what not in _UNSAID]
    deeds = [deed for deed in deeds if deed.pays != OPPONENT]
    deeds = [deed for deed in deeds if f"cheaper by {phrase(deed)}" not in deed.caveats]
    shared = [c for c in deeds[0].caveats if all(c in d.caveats for d in deeds)] if deeds else []

    def said(deed: Deed) -> str:
        own = ", ".join(caveat for caveat in deed.caveats if caveat not in shared)
        return phrase(deed) + f" ({own})" * bool(own)

    drawbacks = [text for text in drawbacks if text not in map(phrase, deeds)]
    parts = [", ".join(dict.fromkeys(map(said, deeds))), *shared]
    parts += [f"but {', '.join(drawbacks)}"] if drawbacks else []
    return {
        "name": facts.name,
        "cost": facts.cost,
        "types": list(facts.types),
        "role": {
            "summary": "; ".join(filter(None, parts)),
            "deeds": [_deed_data(deed) for deed in deeds],
            "drawbacks": drawbacks,
        },
    }


def candidate_data(candidate: Candidate) -> dict[str, Any]:
    data = role_data(candidate.facts, candidate.role)
    return data | {"fit": round(candidate.fit, 3), "cards": dict(candidate.cards), "trial": None}


def flagged_data(rated: Rated) -> dict[str, Any]:
    likeness = rated.likeness
    return role_data(rated.facts, rated.role) | {"pays": likeness.pays, "reason": likeness.flag}


def change_data(change: Change, has_original: bool) -> dict[str, Any]:
    return {
        "games": change.games,
        "win_rate": change.win_rate,
        "change": change.change,
        "interval": [change.low, change.high],
        "difference": change.difference,
        "deck": change.state if has_original else None,
    }


def _deed_data(deed: Deed) -> dict[str, Any]:
    return {
        "what": phrase(deed),
        "when": deed.when,
        "repeats": deed.repeats,
        "instant_speed": deed.is_instant,
        "mana": deed.mana,
        "for": deed.pays,
        "conditions": list(deed.caveats),
    }
