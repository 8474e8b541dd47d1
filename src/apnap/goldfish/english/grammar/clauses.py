"""Clauses about cards: where they are, and what has happened to them."""

from dataclasses import replace
from typing import Any

from apnap.goldfish.deadline import Deadline
from apnap.goldfish.english.grammar.base import add, means
from apnap.goldfish.english.grammar.things import LAND, TOKEN
from apnap.goldfish.english.meaning import (
    NONE,
    SOME,
    Amount,
    Claim,
    Comparison,
    Logic,
    Meaning,
    Name,
    Quality,
    Source,
    Things,
    When,
)

# What is said of the cards, as fields of a Claim. `times` stands for its amount.
Said = tuple[tuple[str, Any], ...]

_LANDS = Things(((LAND,),))
_OPENING_HAND = When(deadline=Deadline("at_end_of", "upkeep", 1))


def _said(**fields: Any) -> Said:
    return tuple((name, value) for name, value in fields.items() if value is not None)


def negated(meaning: Meaning | None, is_negated: bool) -> Meaning | None:
    return Logic("not", (meaning,)) if meaning and is_negated else meaning


def _as_tokens(things: Things) -> tuple[tuple[Quality, ...], ...]:
    return tuple(dict.fromkeys((*things.qualities, (TOKEN,))))


def _apply(group: Meaning, said: Said, each_negated: bool = False) -> Meaning | None:
    """None if something is said twice, or has no meaning there."""
    if isinstance(group, Logic):
        if "limit" in dict(said):
            return None
        parts = [_apply(part, said, each_negated) for part in group.parts]
        is_grouped = any(name in ("places", "event", "is_had") for name, _ in said)
        return Logic(group.word, tuple(filter(None, parts)), is_grouped) if all(parts) else None
    assert isinstance(group, Claim)
    fields = dict(said)
    if len(fields) < len(said):
        return None
    event = fields.get("event")
    if fields.pop("is_token", False):
        group = replace(group, things=replace(group.things, qualities=_as_tokens(group.things)))
    if limit := fields.pop("limit", ()):
        if group.things.names:
            return None
        things = replace(group.things, qualities=group.things.qualities + limit)
        group = replace(group, things=things)
    if "times" in fields:
        if not event or group.amount not in (None, SOME):
            return None
        fields["amount"] = fields.pop("times")
    if "source" in fields and event not in ("entered", "drawn"):
        return None
    if "unless" in fields and event != "entered":
        return None
    return negated(replace(group, **fields), each_negated)


means("place", "in play | (on | in) <field> | out | down | under <my> control", "battlefield")
means("place", "in [<my>] hand", "hand")
means("place", "in <graveyard>", "graveyard")
add("other_place", "{place}", lambda place: place)
means("other_place", "play | <field>", "battlefield")
means("other_place", "[<my>] hand", "hand")
means("other_place", "<graveyard>", "graveyard")
add("located", "{place}", lambda place: _said(places=(place,)))
add(
    "located",
    "[either] {place} or {other=other_place}",
    lambda place, other: _said(places=(place, other)) if place != other else None,
)
means(
    "located",
    "in [<my>] ((opening | starting) (hand | seven | 7) | opener)",
    _said(places=("hand",), when=_OPENING_HAND),
)

add("into_play", "(into | in) play | (onto | on | to | into) <field>")
add("into_graveyard", "(into | in | to) <graveyard>")
add("put", "put | puts | placed | brought | brings | returned | returns | return")
add("made", "create | creates | created | make | makes | made")
# These verbs take the cards as their object, and serve for the passive too.
means("verb", "cast | casts | casted | casting", "cast")
means("verb", "play | plays | played | playing", "played")
means("verb", "draw | draws | drew | drawn | drawing | see | sees | saw | seen", "drawn")
means("verb", "resolve | resolves | resolved", "resolved")
means("verb", "activate | activates | activated", "activated")
means("verb", "trigger | triggers | triggered", "triggered")
add("happened", "{verb}", lambda verb: _said(event=verb))
means(
    "happened",
    "(enter | enters | entered) [play | <field>] | (come | comes | came | <put>) <into_play>"
    " | (hit | hits) <field> | etb | etbs | etbed | etb'd",
    _said(event="entered"),
)
means("happened", "(leave | leaves | left) (play | <field>)", _said(event="left"))
means(
    "happened",
    "(<put> | go | goes | went | gone | added | sent) <into_graveyard>"
    " | (hit | hits | enter | enters | entered) <graveyard>",
    _said(event="buried"),
)
means("happened", "created | made", _said(event="entered", is_token=True))

means("ability", "ability | abilities | effect", "")
means("ability", "triggered (ability | abilities) | [etb] (trigger | triggers) | etb", "triggered")
means("ability", "activated (ability | abilities) | activation", "activated")
add(
    "owned_ability",
    "{name} ['s] {ability} | (the | a | an) {ability} of {name}",
    lambda name, ability: Source(name, ability or None),
)
add("source", "{owned=owned_ability}", lambda owned: owned)
add("source", "{name}", Source)
add("source", "[a | an] {ability}", lambda ability: Source(None, ability) if ability else None)
means("source", "a spell | spells", Source(None, "spell"))

add("detail", "{when}", _said)
add("detail", "{times}", _said)
add("detail", "{limit}", _said)
add("detail", "(by | with | from | off [of] | via | through | using) {source}", _said)
means(
    "detail", "without (being played | playing (it | them) | a land drop)", _said(unless="played")
)
means("detail", "without (being cast | casting (it | them))", _said(unless="cast"))
add("details", "{detail} [{rest=details}]", lambda detail, rest=(): detail + rest)


def _about(group: Meaning, said: Said = (), details: Said = (), helping: bool = False) -> Any:
    """`A and B are not in play` denies it of each."""
    if helping and isinstance(group, Logic) and group.word == "not":
        return None
    return _apply(group, said + details, helping)


def _doing(group: Meaning, said: Said = (), details: Said = (), helping: bool = False) -> Any:
    """`I did not cast A or B` denies it of the whole."""
    return negated(_apply(group, said + details), helping)


def _either_said(word: str, group: Meaning, one: Any, other: Any) -> Meaning | None:
    """`A is in hand or was cast`."""
    if word == "or" and all("places" in dict(said) for said, _ in (one, other)):
        return None
    parts = [_about(group, said, helping=is_negated) for said, is_negated in (one, other)]
    return Logic(word, tuple(parts), is_grouped=True) if all(parts) else None


add(
    "predicate",
    "[{helping}] ({said=located} | {said=happened}) [{details}]",
    lambda said, details=(), helping=False: (said + details, helping),
)
add(
    "clause",
    "[there <auxiliary> [<auxiliary>]] {group} {predicate}",
    lambda group, predicate: _about(group, predicate[0], helping=predicate[1]),
)
for word, spelled in (("and", "and | but"), ("or", "or")):
    add(
        "clause",
        f"{{group}} {{one=predicate}} ({spelled}) {{other=predicate}}",
        lambda word=word, **parts: _either_said(word, **parts),
    )
add(
    "clause",
    "(there {helping} | [<i>] [{helping}] (<have> | get | gets)) {group}"
    " ({said=located} | {said=happened}) [{details}]",
    _doing,
)

means("holding", "control | controls | controlling", _said(places=("battlefield",)))
means("holding", "hold | holds | holding", _said(places=("hand",)))
means(
    "holding",
    "<have> | get | gets | reach | reached | hit | (ramp | get | got) to",
    _said(is_had=True),
)
means("holding", "<made>", _said(event="entered", is_token=True))
add("holding", "{verb}", lambda verb: _said(event=verb))
add("clause", "[<i>] [{helping}] {said=holding} {group} [{details}]", _doing)
add("clause", "[there <auxiliary>] {group} [{details}]", _about)
add(
    "clause",
    "[<i> <have>] (a | an) {turn} {group}",
    lambda turn, group: _about(group, _said(when=When(first=turn, last=turn))),
)
add("container", "<my> hand", lambda: "hand")
add("container", "<graveyard>", lambda: "graveyard")
add("container", "<field>", lambda: "battlefield")
add(
    "clause",
    "{container} (has | contains | holds) {group} [{details}]",
    lambda container, **rest: _about(said=_said(places=(container,)), **rest),
)
add("container", "hand", lambda: "hand")
add(
    "clause",
    "({container} <auxiliary> empty | [<i> <have>] [an] empty {container}) [{when}]",
    lambda container, when=None: Claim(Things(), NONE, (container,), when=when),
)
add(
    "clause",
    "[the] number of {things} {predicate} [is] {amount} [{details}]",
    lambda things, predicate, amount, details=(): _about(
        Claim(things, amount.exactly_if_bare()), predicate[0], details, predicate[1]
    ),
)
add(
    "clause",
    "{things} [{place}] {bound} [{when}]",
    lambda things, bound, place="", when=None: Claim(
        things, bound, (place,) if place else (), when=when
    ),
)
add(
    "clause",
    "[<my>] hand size [is | of] {amount} [{when}]",
    lambda amount, when=None: Claim(Things(), amount.exactly_if_bare(), ("hand",), when=when),
)

# With a source: `Cultivate put a land into play`.
add("agent", "{source}", _said)
means("agent", "<i>", ())
for pattern, fields in (
    ("(<put> | fetch | fetches | fetched) {group} <into_play>", _said(event="entered")),
    ("(get | gets | got) {group} (into play | onto <field>)", _said(event="entered")),
    ("<made> {group}", _said(event="entered", is_token=True)),
    ("(draw | draws | drew | drawn) [me | us] {group}", _said(event="drawn")),
    ("<put> {group} <into_graveyard>", _said(event="buried")),
):
    add(
        "clause",
        f"[{{agent}}] [{{helping}}] {pattern} [{{details}}]",
        lambda agent=(), fields=fields, **rest: _doing(said=agent + fields, **rest),
    )


def _of_ability(event: str, source: Source, amount: Amount | None = None, **rest: Any) -> Any:
    if event == "resolved":
        event = "triggered" if source.via_kind == "triggered" else ""
    if not event or (event != "succeeded" and source.via_kind not in (None, event)):
        return None
    names: tuple[Name, ...] = (source.name,) if source.name else ()
    said = _said(event=event)
    return _doing(Claim(Things(names=names), amount), said, **rest)


means("use", "activate | activates | activated", "activated")
means("use", "trigger | triggers | triggered | fired | went off", "triggered")
means("use", "resolve | resolves | resolved", "resolved")
means(
    "use",
    "succeed | succeeds | succeeded | (find | finds | found | hit | hits) something",
    "succeeded",
)
add("any_ability", "{ability}", lambda ability: Source(None, ability or None))
for subject in (
    "[{amount=how_many}] {source=owned_ability}",
    "{amount=how_many} {source=any_ability}",
):
    add(
        "clause",
        f"({subject} [{{helping}}] {{event=use}} | [<i>] [{{helping}}] {{event=use}} {subject})"
        " [{details}]",
        _of_ability,
    )

add("land_drops", "land (drop | drops)")
add(
    "clause",
    "[<i>] [{helping}] [<made> | hit | hits | <have>] ({amount=how_many} | <my>) <land_drops>"
    " [{details}]",
    lambda amount=SOME, **rest: _doing(Claim(_LANDS, amount), _said(event="played"), **rest),
)
add(
    "clause",
    "[<i>] (([<auxiliary>] (<made> | hit | hits) (all [of] [<my>] | every)"
    " | [<auxiliary>] (not | never) (miss | missed) (a | any) | (miss | missed) no | no missed)"
    " <land_drops>) [{turns=listed_turns}]",
    lambda turns=(): Claim(_LANDS, SOME, event="played", when=When("each", turns=turns)),
)


def _compared(
    is_more: bool, one: Things, other: Things, here: str = "", there: str = "", when: Any = None
) -> Comparison:
    first, second = [
        Claim(things, places=(place or here or there or "battlefield",))
        for things, place in ((one, here), (other, there))
    ]
    return Comparison(first, second, when) if is_more else Comparison(second, first, when)


means("is_more", "more", True)
means("is_more", "fewer | less", False)
add(
    "clause",
    "[<i> (<have> | control) | there <auxiliary>] {is_more} {one=things} [{here=place}]"
    " than {other=things} [{there=place}] [{when}]",
    _compared,
)
