"""Reading what follows `expect`. Errors are ValueErrors."""

import re
from dataclasses import replace

from apnap.core.clauses import CLAUSE
from apnap.core.spelling import did_you_mean, quoted
from apnap.engine.state import terms
from apnap.engine.state.flags import ENDING_NAMES
from apnap.engine.state.mana_cost import count_in, total_of
from apnap.engine.state.subtypes import is_known_subtype
from apnap.engine.state.terms import COLOR_NAMES, MANA_LETTERS, STACK, TYPE_NAMES, ZONE_NAMES
from apnap.formats.pzl.values import parse_step
from apnap.proof.cases.case import Asked, Can, Contents, Statement
from apnap.proof.driving.expectations import ANYWHERE, Expectation
from apnap.proof.driving.phrases import items, mana_in, parse_act, parse_ref, parse_zone
from apnap.proof.driving.references import Ref, seat_named

_NUMBER = r"(-?\d{1,10})"
_ZONE = f"({'|'.join(ZONE_NAMES[: terms.PAST])})"
_STATUSES = ("tapped", "attacking", "blocking", "blocked", "token", "colorless")
_ROLES = {"active": "active_player", "monarch": "monarch"}
_RELATIONS = {"controlled": "controller", "owned": "owner"}


def parse_claim(text: str) -> list[Statement]:
    if found := re.fullmatch(rf"(p[0-7]) (can|cannot) (.+?)(?: because ({CLAUSE}))?", text):
        if found[4] and found[2] == "can":
            raise ValueError("`because` goes with `cannot`")
        return [Can(parse_act(f"{found[1]} {found[3]}"), found[2] == "can", found[4] or "")]
    if claims := _about_the_game(text):
        return claims
    if (found := re.fullmatch(r"p([0-7]) (.+)", text)) and not found[2].startswith("is "):
        return _about_a_player(int(found[1]), found[2])
    if found := re.fullmatch(rf"(?:no|(\d{{1,5}})x) (.+?)(?: in {_ZONE})?", text):
        zone = parse_zone(found[3] or "battlefield")
        return [Expectation("count", int(found[1] or 0), card=parse_ref(found[2]), zones=(zone,))]
    if found := re.fullmatch(rf"(.+) in {_ZONE}", text):
        return [Expectation("zone", found[2], card=parse_ref(found[1]), zones=ANYWHERE[-1])]
    if found := re.fullmatch(r"(.+) (is|has) (.+)", text):
        subject = Expectation("", True, card=parse_ref(found[1]), zones=(), of_all=True)
        read = _is if found[2] == "is" else _has
        qualities = (
            [found[3]] if re.match("name |(not )?attached ", found[3]) else found[3].split(", ")
        )
        return [read(subject, quality) for quality in qualities]
    raise ValueError(
        f"cannot read the expectation {quoted(text)}: write, for example, `p1 life 17`,"
        " `Hill Giant is 3/3`, `Shock in graveyard` or `p1 can cast Opt`"
    )


def _about_the_game(text: str) -> list[Statement]:
    word, _, rest = text.partition(" ")
    if text in ("over", "not over"):
        return [Expectation("over", text == "over")]
    if text == "draw":
        return [Expectation("over", True), Expectation("winner", None)]
    if word == "turn" and re.fullmatch(_NUMBER, rest):
        return [Expectation("turn", int(rest))]
    if word == "step":
        return [Expectation("step", parse_step(rest))]
    if word == "ending":
        if rest not in ENDING_NAMES:
            raise ValueError(f"no ending is named {quoted(rest)}{did_you_mean(rest, ENDING_NAMES)}")
        return [Expectation("ending", rest)]
    if word in _ROLES and (rest == "nobody" or seat_named(rest) is not None):
        return [Expectation(_ROLES[word], None if rest == "nobody" else rest)]
    return [_contents(None, STACK, rest)] if word == "stack" else []


def _about_a_player(player: int, text: str) -> list[Statement]:
    word, _, rest = text.partition(" ")
    if text == "has priority":
        return [Asked(player, "priority")]
    if word == "chooses":
        return [Asked(player, rest)]
    if found := re.fullmatch("(not )?(won|lost)", text):
        return [Expectation(found[2], not found[1], player)]
    if word in ("life", "emblems") and re.fullmatch(_NUMBER, rest):
        return [Expectation(word, int(rest), player)]
    if word == "mana" and rest:
        mana = 0 if rest == "empty" else mana_in(rest)
        claims: list[Statement] = [
            Expectation("mana", int(count_in(mana, kind)), player, detail=letter)
            for kind, letter in enumerate(MANA_LETTERS)
            if count_in(mana, kind)
        ]
        return [*claims, Expectation("mana", int(total_of(mana)), player)]
    if found := re.fullmatch(r"has (no|\d{1,10}) (.+) counters?", text):
        return [Expectation("player_counters", _count(found[1]), player, detail=found[2])]
    if word in ZONE_NAMES[:STACK]:
        return [_contents(player, ZONE_NAMES.index(word), rest)]
    words = ("life", "mana", "emblems", "won", "lost", "chooses", "can", "cannot")
    hint = did_you_mean(word, {*words, *ZONE_NAMES[:STACK]} - {word})
    raise ValueError(f"cannot read the expectation {quoted(f'p{player} {text}')}{hint}")


def _count(text: str) -> int:
    return 0 if text in ("no", "empty") else int(text)


def _contents(player: int | None, zone: int, text: str) -> Statement:
    if re.fullmatch(r"empty|\d{1,10}", text):
        return Expectation("count", _count(text), player, zones=(zone,))
    listed = items(text)
    may_hold_more = listed[-1:] == ["..."]
    cards = [parse_ref(name) for name in repeated(listed[: -1 if may_hold_more else None])]
    if not cards:
        raise ValueError("a number, `empty` or a list of cards must follow the zone")
    return Contents(player, zone, tuple(cards), may_hold_more)


def repeated(listed: list[str]) -> list[str]:
    """With `3x Mountain` written out."""
    found = [re.fullmatch(r"(?:(\d{1,3})x )?(.*)", each, re.DOTALL) for each in listed]
    return [each[2] for each in filter(None, found) for _ in range(int(each[1] or 1))]


def _is(subject: Expectation, text: str) -> Expectation:
    if found := re.fullmatch(f"{_NUMBER}/{_NUMBER}", text):
        return replace(subject, what="pt", wanted=[int(found[1]), int(found[2])])
    if found := re.fullmatch("(controlled|owned) by (p[0-7])", text):
        return replace(subject, what=_RELATIONS[found[1]], wanted=found[2])
    word = "not tapped" if text == "untapped" else text
    subject = replace(subject, wanted=not word.startswith("not "))
    word = word.removeprefix("not ")
    if found := re.fullmatch("seen by p([0-7])", word):
        return replace(subject, what="seen_by", detail=found[1])
    if found := re.fullmatch("attached(?: to (.+))?", word):
        return replace(subject, what="host", other=parse_ref(found[1]) if found[1] else Ref(""))
    if word in _STATUSES:
        return replace(subject, what=word)
    if word in COLOR_NAMES:
        return replace(subject, what="color", detail=MANA_LETTERS[COLOR_NAMES.index(word)])
    if word in TYPE_NAMES:
        return replace(subject, what="type", detail=word)
    if is_known_subtype(word):
        return replace(subject, what="subtype", detail=word)
    hint = did_you_mean(word, [*_STATUSES, *COLOR_NAMES, *TYPE_NAMES])
    raise ValueError(f"{quoted(word)} is no status, colour, type or subtype{hint}")


def _has(subject: Expectation, text: str) -> Expectation:
    if found := re.fullmatch(r"(no|\d{1,10}) damage", text):
        return replace(subject, what="damage", wanted=_count(found[1]))
    if found := re.fullmatch(r"(no|\d{1,10}) (.+) counters?", text):
        return replace(subject, what="counters", wanted=_count(found[1]), detail=found[2])
    if found := re.fullmatch(f"(mana value|power|toughness) {_NUMBER}", text):
        return replace(subject, what=found[1].replace(" ", "_"), wanted=int(found[2]))
    if text.startswith("name "):
        return replace(subject, what="name", wanted=text.removeprefix("name "))
    keyword = text.removeprefix("no ")
    if not re.fullmatch("[a-z][a-z !-]*", keyword):
        raise ValueError(f"{quoted(text)} is no keyword in lower case, nor damage or counters")
    return replace(subject, what="keyword", wanted=keyword == text, detail=keyword)
