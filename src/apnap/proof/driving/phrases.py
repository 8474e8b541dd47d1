"""Reading a move as people write it: `p0 cast Lightning Bolt -> p1`. Errors are ValueErrors."""

import re
from dataclasses import dataclass, field, replace

from apnap.core.spelling import did_you_mean, quoted
from apnap.engine.state.mana_cost import parse_mana
from apnap.engine.state.terms import PAST, ZONE_NAMES
from apnap.proof.driving.combat import Pairing
from apnap.proof.driving.moves import Move
from apnap.proof.driving.references import Ref

MOST_CHARACTERS = 2_000

_VERBS = {
    "cast": "cast",
    "play": "play_land",
    "activate": "activate",
    "tap": "activate",
    "turn up": "turn_face_up",
    "unlock": "unlock",
}
_OTHER_VERBS = ("attack", "block", "choose", "pass", "concede")
_ACT = re.compile(r"p([0-7]) (turn up|\S+) ?(.*)")
_REF = re.compile(r"(?:p([0-7])'s )?(?:(ability of|copy of|original) )?(.+?)(?: #([1-9]\d?))?")
_QUALIFIER = re.compile(r"(.*?) ?\(([^()]*)\)")
_ANSWERS = re.compile(r"(.*?) ?\[([^][]*)\] ?(.*)")


@dataclass(frozen=True)
class Act:
    """A player's `move`. Or else they `attack`, `block`, `choose`, `pass` or `concede`.

    `answers` are for the choices that follow, whoever is asked. With `is_new`, the card is first
    put into the player's hand, and its mana cost into their pool.
    """

    player: int
    verb: str
    move: Move | None = None
    pairings: tuple[Pairing, ...] = ()
    answers: tuple[str, ...] = ()
    is_new: bool = False
    text: str = field(default="", compare=False)

    def refs(self) -> list[Ref]:
        """All that it names."""
        found = [ref for pairing in self.pairings for ref in pairing]
        if self.move is not None:
            found += [self.move.source or Ref(self.move.card), *self.move.targets]
        return found


def tidy(line: str) -> str:
    """Without the differences of spacing, quotes and arrows that editors make."""
    if len(line) > MOST_CHARACTERS:
        raise ValueError(f"a line has at most {MOST_CHARACTERS:,} characters")
    line = line.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return " ".join(line.replace("\N{RIGHTWARDS ARROW}", "->").replace("->", " -> ").split())


def items(text: str) -> list[str]:
    return [item.strip() for item in text.split(";") if item.strip()]


def parse_ref(text: str) -> Ref:
    found = _REF.fullmatch(text.strip())
    if found is None:
        raise ValueError("a player or an object is missing")
    seat, kind, name, nth = found.groups()
    return Ref(
        name,
        kind == "ability of",
        {"copy of": True, "original": False}.get(kind),
        int(nth) if nth else None,
        int(seat) if seat else None,
    )


def parse_zone(name: str) -> int:
    zones = ZONE_NAMES[:PAST]
    if name not in zones:
        raise ValueError(f"no zone is named {quoted(name)}{did_you_mean(name, zones)}")
    return zones.index(name)


def mana_in(text: str) -> int:
    return parse_mana(re.sub(r"[{}\s]", "", text))


def split_answers(text: str) -> tuple[str, tuple[str, ...]]:
    """The text without its `[answer; answer]`, and those."""
    found = _ANSWERS.fullmatch(text)
    return (f"{found[1]} {found[3]}".strip(), tuple(items(found[2]))) if found else (text, ())


def parse_act(text: str) -> Act:
    text = tidy(text)
    bare, answers = split_answers(text)
    found = _ACT.fullmatch(bare)
    if found is None:
        raise ValueError(f"expected a move such as `p0 cast Shock -> p1`, not {quoted(text)}")
    verb, rest = found[2], found[3]
    act = Act(int(found[1]), verb, answers=answers, text=text)
    if verb not in (*_VERBS, *_OTHER_VERBS):
        verbs = [*_VERBS, *_OTHER_VERBS]
        hint = did_you_mean(verb, verbs) or f"; use one of {', '.join(verbs)}"
        raise ValueError(f"{quoted(verb)} is no move{hint}")
    if bool(rest) == (verb in ("pass", "concede")):
        raise ValueError(
            f"nothing follows `{verb}`" if rest else f"`{verb}` needs something after it"
        )
    if verb in _VERBS:
        is_new = verb in ("cast", "play") and rest.startswith("new ")
        return replace(act, move=_move(verb, rest[4:] if is_new else rest), is_new=is_new)
    if verb == "choose":
        return replace(act, answers=(*items(rest), *answers))
    if rest in ("", "nothing"):
        return act
    return replace(act, pairings=tuple(_pairing(each) for each in items(rest)))


def _pairing(text: str) -> Pairing:
    card, arrow, foe = text.partition("->")
    return Pairing(parse_ref(card), parse_ref(foe) if arrow else Ref(""))


def _move(verb: str, text: str) -> Move:
    subject, arrow, aimed = map(str.strip, text.partition("->"))
    if arrow and not items(aimed):
        raise ValueError("a target is missing after ->")
    move = Move(_VERBS[verb], targets=tuple(map(parse_ref, items(aimed))))
    if verb == "tap" and (found := re.fullmatch(r"(.*) for ([WUBRGC{}]+)", subject)):
        subject, move = found[1], replace(move, mana=mana_in(found[2]))
    while found := _QUALIFIER.fullmatch(subject):
        subject, move = found[1], _qualified(move, found[2].strip())
    ref = parse_ref(subject)
    if move.verb == "activate":
        return replace(move, source=ref, is_mana=verb == "tap")
    is_plain = ref == Ref(ref.name) and not ref.name.startswith("@")
    return replace(move, card=ref.name) if is_plain else replace(move, source=ref)


def _qualified(move: Move, word: str) -> Move:
    if word.startswith("from "):
        return replace(move, zone=parse_zone(word.removeprefix("from ")))
    if move.verb == "cast":
        return replace(move, using=word)
    if re.fullmatch(r"#[1-9]\d?", word):
        return replace(move, nth=int(word[1:]))
    if re.fullmatch(r"\{.*\}|[+-](\d+|X)|0", word):
        return replace(move, cost=word)
    return replace(move, keyword=word)
