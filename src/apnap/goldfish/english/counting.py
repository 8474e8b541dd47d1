"""Writes the code that counts cards: those in a zone, and those that something happened to."""

from dataclasses import replace
from typing import NamedTuple

from apnap.decks.facts import Facts
from apnap.engine.state.subtypes import BASIC_LAND_TYPES
from apnap.goldfish.english.code import Code, ask, joined, literal, one_of
from apnap.goldfish.english.grammar.things import CREATURE, LAND, NONLAND, PERMANENT, TOKEN
from apnap.goldfish.english.meaning import LOW, Claim, Name, Note, NotUnderstood, Quality, Things
from apnap.goldfish.english.names import DeckNames
from apnap.goldfish.english.qualities import Qualities, card_test, event_test, fits

COMMANDER = "state.commander_name()"
THIS_TURN = "state.turn"
BY_THE_LIST = Note("the code lists this deck's cards of that kind, so it fits no other")

_NONCREATURE = replace(CREATURE, is_negated=True)
_COUNTS_IN_PLAY: dict[Qualities, str] = {
    (): "permanents_in_play",
    ((LAND,),): "lands_in_play",
    ((CREATURE,),): "creatures_in_play",
}
_COUNTS_THIS_TURN: dict[tuple[str, Qualities], str] = {
    ("cast", ()): "spells_cast_this_turn",
    ("cast", ((CREATURE,),)): "creature_spells_cast_this_turn",
    ("cast", ((_NONCREATURE,),)): "noncreature_spells_cast_this_turn",
    ("play_land", ()): "lands_played_this_turn",
    ("draw", ()): "cards_drawn_this_turn",
}
_KINDS = {
    "cast": "cast",
    "entered": "enter_battlefield",
    "left": "leave_battlefield",
    "drawn": "draw",
    "resolved": "spell_resolved",
    "activated": "activated",
    "triggered": "trigger_resolved",
}
# What goes without saying of an event's card.
_IMPLIED = {
    "cast": NONLAND,
    "spell_resolved": NONLAND,
    "play_land": LAND,
    "enter_battlefield": PERMANENT,
    "leave_battlefield": PERMANENT,
}
_ASKED_OF_A_RANGE = {"cast": "cast_on", "played": "played_on", "entered": "entered_battlefield"}
_ASKED_OF_A_TURN = {
    "resolved": "spell_resolved",
    "activated": "ability_activated",
    "triggered": "trigger_resolved",
    "succeeded": "ability_succeeded",
}
_PUT_FLAGS = {LAND: "land", CREATURE: "creature", TOKEN: "token"}


class Turns(NamedTuple):
    """One turn, as code, or else a range of them. With neither, the whole game."""

    turn: str | None = None
    first: int | None = None
    last: int | None = None

    @property
    def is_range(self) -> bool:
        return self.first is not None or self.last is not None

    @property
    def each(self) -> str | None:
        """What to give as `turn`, within `over`."""
        return "n" if self.is_range else self.turn

    def over(self, function: str, code: str) -> str:
        if not self.is_range:
            return code
        start = f"{self.first}, " if self.first else ""
        end = f"{THIS_TURN} + 1" if self.last is None else self.last + 1
        return f"{function}({code} for n in range({start}{end}))"


class Count(NamedTuple):
    """The code for how many there are, and for whether there is any, if that is plainer."""

    number: str | None
    exists: Code | None = None


def total(counts: list[Count]) -> Count:
    if len(counts) == 1:
        return counts[0]
    numbers = [count.number for count in counts if count.number]
    tests = [count.exists or Code(f"{count.number} >= 1") for count in counts]
    return Count(" + ".join(numbers) if len(numbers) == len(counts) else None, joined("or", tests))


class Counting:
    """`notes` gathers what is in doubt."""

    def __init__(self, names: DeckNames) -> None:
        self.deck = names
        self.notes: list[Note] = []

    def in_place(self, things: Things, place: str) -> Count:
        listed = ask(f"{place}_names")
        if things.names and place == "battlefield":
            return total([self._permanents_named(name) for name in things.names])
        if things.names:
            names = [each for name in things.names for each in self._spelled(name)]
            return total([Count(f"{listed}.count({n})", Code(f"{n} in {listed}")) for n in names])
        if place == "battlefield":
            return Count(self._permanents(_without(things.qualities, PERMANENT)))
        if not things.qualities:
            return Count(ask(f"cards_in_{place}"))
        return Count(f"sum({self._among('name', things.qualities).text} for name in {listed})")

    def _permanents_named(self, name: Name) -> Count:
        listed = ask("battlefield_names")
        facts = self.deck.facts.get(name.card)
        if facts and name.face and facts.layout in ("transforming", "modal", "flip"):
            face = literal(name.face)  # `has_permanent_named` would take either face.
            return Count(f"{listed}.count({face})", Code(f"{face} in {listed}"))
        if facts and len(facts.faces) == 1 and not fits(facts, ((PERMANENT,),)):
            self.notes.append(Note(f"{name.card} is not a permanent", LOW))
        if not name.card:
            names = self._spelled(name, is_either_known=True)
            number = " + ".join(f"{listed}.count({each})" for each in names)
            return Count(number, Code(ask("commander_in_play")))
        card = literal(name.card)
        return Count(f"{listed}.count({card})", Code(ask("has_permanent_named", card)))

    def _permanents(self, qualities: Qualities) -> str:
        if qualities in _COUNTS_IN_PLAY:
            return ask(_COUNTS_IN_PLAY[qualities])
        match _without(qualities, CREATURE):
            case ((Quality("power", amount=amount),),) if amount.most is None:
                return ask("creatures_with_power_at_least", str(amount.least))
        return ask("count_on_battlefield", f"lambda c: {self._of_card(qualities).text}")

    def happened(self, claim: Claim, turns: Turns) -> Count:
        names: list[str | None] = [None]
        if claim.things.names:
            names = [each for name in claim.things.names for each in self._in_event(name, claim)]
        sources: list[str | None] = [None]
        if claim.source and claim.source.name:
            sources = list(self._spelled(claim.source.name))
        return total([self._events(claim, n, source, turns) for n in names for source in sources])

    def _events(self, claim: Claim, name: str | None, source: str | None, turns: Turns) -> Count:
        event, qualities = claim.event, claim.things.qualities
        if event == "cast" and (LAND,) in qualities:
            self.notes.append(Note("a land is played and never cast", LOW))
        if event == "buried":
            listed = ask("graveyard_added_on", turns.each)
            if name:
                return Count(turns.over("sum", f"{listed}.count({name})"))
            if qualities:
                number = f"sum({self._among('name', qualities).text} for name in {listed})"
                return Count(turns.over("sum", number))
            return Count(turns.over("sum", f"len({listed})"))
        if event == "succeeded":
            return Count(
                None, Code(turns.over("any", ask("ability_succeeded", name, turn=turns.each)))
            )
        kinds = [_KINDS[event]] if event in _KINDS else self._ways_to_play(claim.things)
        if len(kinds) == 1 and kinds[0] in _IMPLIED:
            qualities = _without(qualities, _IMPLIED[kinds[0]])
        number = " + ".join(self._number(claim, k, qualities, name, source, turns) for k in kinds)
        is_plain = not (qualities or claim.source or claim.unless)
        if is_plain and event in _ASKED_OF_A_RANGE and (name or event != "played"):
            range_ = {"turn": turns.turn, "min_turn": turns.first, "max_turn": turns.last}
            return Count(number, Code(ask(_ASKED_OF_A_RANGE[event], name, **range_)))
        if is_plain and event in _ASKED_OF_A_TURN and not turns.is_range:
            return Count(number, Code(ask(_ASKED_OF_A_TURN[event], name, turn=turns.turn)))
        return Count(number)

    def _ways_to_play(self, things: Things) -> list[str]:
        if any(all(map(_is_of_lands, either)) for either in things.qualities):
            return ["play_land"]
        if (NONLAND,) in things.qualities:
            return ["cast"]
        return ["cast", "play_land"]

    def _number(
        self,
        claim: Claim,
        kind: str,
        qualities: Qualities,
        name: str | None,
        source: str | None,
        turns: Turns,
    ) -> str:
        via_kind = claim.source.via_kind if claim.source else None
        via_kind = via_kind and literal(via_kind)
        if not (name or claim.source or claim.unless):
            if turns.turn == THIS_TURN and (kind, qualities) in _COUNTS_THIS_TURN:
                return f"state.{_COUNTS_THIS_TURN[kind, qualities]}"
            if kind == "draw" and turns == Turns() and not qualities:
                return "state.cards_drawn"
        if kind == "draw" and source and not (name or qualities or via_kind):
            return turns.over("sum", ask("cards_drawn_by", source, turn=turns.each))
        test = event_test(qualities) if qualities else None
        if kind == "enter_battlefield" and not (name or claim.unless):
            if source or (qualities and test is None):
                return turns.over("sum", self._put(qualities, source, via_kind, turns.each))
        tests = [test or self._among('e["name"]', qualities)] if qualities and not name else []
        tests += _besides(claim, qualities)
        if turns.is_range:
            low = "" if turns.first is None else f"{turns.first} <= "
            tests.append(
                Code(low + 'e["turn"]' + ("" if turns.last is None else f" <= {turns.last}"))
            )
        pred = f"lambda e: {joined('and', tests).text}" if tests else None
        filters = {"name": name, "via": source, "via_kind": via_kind, "turn": turns.turn}
        return ask("count_events", kind=literal(kind), **filters, pred=pred)

    def _put(
        self, qualities: Qualities, source: str | None, via_kind: str | None, turn: str | None
    ) -> str:
        flags = {
            _PUT_FLAGS[plain]: not either[0].is_negated
            for either in qualities
            if len(either) == 1 and (plain := replace(either[0], is_negated=False)) in _PUT_FLAGS
        }
        if len(flags) == len(qualities):
            return ask("permanents_put_by", source, via_kind=via_kind, **flags, turn=turn)
        cards = ask("cards_put_by", source, via_kind=via_kind, turn=turn)
        return f"sum(1 for c in {cards} if {self._of_card(qualities).text})"

    def _of_card(self, qualities: Qualities) -> Code:
        return card_test(qualities) or self._among("c.name", qualities)

    def _among(self, subject: str, qualities: Qualities) -> Code:
        """Where the state gives only a name, the deck says which names are of that kind."""
        names = [
            literal(spelling)
            for name, facts in self.deck.facts.items()
            if fits(facts, qualities)
            for spelling in (name, *(facts.faces if _goes_by_a_face(facts, subject) else ()))
        ]
        if not names:
            raise NotUnderstood("no card in the deck is of that kind")
        self.notes.append(BY_THE_LIST)
        return one_of(subject, list(dict.fromkeys(names)))

    def _in_event(self, name: Name, claim: Claim) -> list[str]:
        facts = self.deck.facts.get(name.card)
        if facts and claim.event == "cast" and facts.is_land and len(facts.faces) == 1:
            self.notes.append(Note(f"{name.card} is a land, which is played and never cast", LOW))
        if name.face:
            self.notes.append(Note(f"any face of {name.card} counts, not only {name.face}"))
        return self._spelled(name)

    def _spelled(self, name: Name, is_either_known: bool = False) -> list[str]:
        """As code. The commander may be two cards."""
        if name.card:
            return [literal(name.card)]
        if not self.deck.commanders:
            self.notes.append(Note("the deck has no commander", LOW))
        if len(self.deck.commanders) <= 1:
            return [COMMANDER]
        if not is_either_known:
            self.notes.append(Note("the deck has two commanders, and either counts"))
        return [literal(each) for each in self.deck.commanders]


def _goes_by_a_face(facts: Facts, subject: str) -> bool:
    return facts.layout in ("split", "room") or (facts.has_land_face and subject == "c.name")


def _is_of_lands(quality: Quality) -> bool:
    return not quality.is_negated and quality.word in ("Land", *BASIC_LAND_TYPES)


def _without(qualities: Qualities, implied: Quality) -> Qualities:
    return tuple(either for either in qualities if either != (implied,))


def _besides(claim: Claim, qualities: Qualities) -> list[Code]:
    """A spell that resolves enters via itself. To play a card is also to cast it."""
    tests = [Code('e["via_kind"] != "land_drop"')] if claim.unless == "played" else []
    if claim.unless == "cast" or (claim.unless and (LAND,) not in qualities):
        tests.append(Code('e["via_kind"] != "spell" or e["via"] != e["name"]', "or"))
    return tests
