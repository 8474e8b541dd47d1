"""The user's card file, in Riftcodex's form, with the errata laid over it."""

import hashlib
import html
import re
from collections import defaultdict
from dataclasses import dataclass, replace

from apnap.riftbound.cards.outside import Json
from apnap.riftbound.kernel.model import DOMAINS, KEYWORDS, KINDS, Card
from apnap.riftbound.names import key

_KEYWORD = re.compile(r"\[([A-Za-z-]+)(?: (\d{1,2}))?\]")
_NO_COPY_LIMIT = re.compile(r"deck can have any number of")
_LEADING_KEYWORDS = re.compile(r"(?:\[[A-Za-z-]+(?: \d{1,2})?\][, ]*)+")


@dataclass(frozen=True)
class Printed:
    """A card's facts, with no abilities. `keywords` are those that stand on lines of their own."""

    card: Card
    aliases: frozenset[str]
    wordings: frozenset[str]
    keywords: frozenset[tuple[str, int]]
    is_unique: bool
    is_unlimited: bool
    erratum: str = ""

    @property
    def text_hash(self) -> str:
        """Errata quote cards too loosely to be patched in, so they are hashed beside the text."""
        text = "\n".join([*sorted(self.wordings), self.erratum])
        return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def _lines(rich: str) -> list[str]:
    text = re.sub(r"<[^<>]*>", "", re.sub(r"<br ?/?>|</p>|<li>", "\n", rich))
    text = re.sub(r"\([^()]*\)|\[NO TEXT\]", "", html.unescape(text))  # reminders: 135.2.d.3
    return [each.strip() for each in text.split("\n") if each.strip()]


def _wording(text: str) -> str:
    return " ".join(re.findall(r"[+-]?\w+|[.,:]", text.lower()))


def _keywords(lines: list[str]) -> frozenset[tuple[str, int]]:
    found = [
        (name.lower().replace("-", "_"), int(amount or 1))
        for line in lines
        if _LEADING_KEYWORDS.fullmatch(line)
        for name, amount in _KEYWORD.findall(line)
    ]
    return frozenset(each for each in found if each[0] in KEYWORDS)


def _printing(entry: Json) -> Printed:
    kinds, numbers = entry["classification"], entry["attributes"]
    kind, tags = kinds["type"].one_of(KINDS), entry.get("tags", []).names()
    name = re.sub(r" \([^()]*\)$", "", entry["name"].name()).replace(" - ", ", ")
    aliases = {name}
    if kind == "legend" and tags:
        # Legends are filed by title alone, or after one or all tags. The champion's is the last.
        title = name.rpartition(", ")[2]
        name = f"{tags[-1]}, {title}"
        aliases, tags = aliases | {name, title, f"{title}, Starter"}, tags[-1:]
    domains = [each.one_of((*DOMAINS, "colorless")) for each in kinds["domain"].items()]
    card = Card(
        name,
        kind,
        frozenset(domains) - {"colorless"},
        frozenset(tags),
        kinds.get("supertype", "").one_of(("", "champion", "signature", "token", "basic")),
        energy=numbers.get("energy", 0).number(),
        power=numbers.get("power", 0).number(),
        might=numbers.get("might", 0).number(),
    )
    lines = _lines(entry["text"].get("rich", "").text())
    wordings = frozenset([_wording(" ".join(lines))])
    is_unique, is_unlimited = "[Unique]" in lines, any(map(_NO_COPY_LIMIT.search, lines))
    return Printed(card, frozenset(aliases), wordings, _keywords(lines), is_unique, is_unlimited)


def read_cards(document: Json) -> list[Printed]:
    """One for each name. Tokens and basic runes are left out, since the rules define them."""
    printings = defaultdict(list)
    for each in map(_printing, document.items()):
        if each.card.supertype not in ("token", "basic"):
            printings[key(each.card.name)].append(each)
    return [
        replace(
            same[0],
            card=replace(same[0].card, tags=frozenset().union(*(p.card.tags for p in same))),
            aliases=frozenset().union(*(each.aliases for each in same)),
            wordings=frozenset().union(*(each.wordings for each in same)),
        )
        for same in printings.values()
    ]


def with_errata(cards: list[Printed], document: Json) -> list[Printed]:
    errata: dict[str, str] = defaultdict(str)
    for entry in document["entries"].items():
        errata[key(entry["official_name"].text())] += _wording(entry["new_text"].text())
    return [
        replace(each, erratum="".join(errata[name] for name in sorted(set(map(key, each.aliases)))))
        for each in cards
    ]
