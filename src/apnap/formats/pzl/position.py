"""A position as plain values: what a `.pzl` file says, before any card is looked up."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

ZONES = ("battlefield", "hand", "library", "graveyard", "exile", "command", "sideboard")


@dataclass(frozen=True)
class TokenScript:
    """`T:w_1_1_soldier`: a token, by the stem of its Forge script."""

    stem: str


@dataclass(frozen=True)
class InlineToken:
    """`t:Cat,P:1,T:1,Color:W,Types:Creature-Cat,Keywords:Lifelink`: a token, spelled out.

    `colors` are letters of WUBRG, in that order. `keywords` are in Forge's spelling.
    """

    name: str
    types: tuple[str, ...]
    power: int = 0
    toughness: int = 0
    colors: str = ""
    keywords: tuple[str, ...] = ()
    image: str = ""


@dataclass(frozen=True)
class Script:
    """`TrigExile->7`: a `part` of a card's Forge script, resolved before play, and its target."""

    part: str = ""
    target_id: int | None = None
    target_seat: int | None = None


@dataclass(frozen=True)
class CardSpec:
    """One object in a zone: a card's name or a token, with its attributes.

    The fields that `links` lists hold other objects' `id`; an attacker whose `attacked` is None
    attacks the defending player. `owner` and `enchanting_player` are seats. `is_token` makes a
    named card a token copy of that card. `set_code` and `art` are for display only.
    """

    card: str | TokenScript | InlineToken
    set_code: str | None = None
    art: int | None = None
    id: int | None = None
    owner: int | None = None
    is_token: bool = False
    is_commander: bool = False
    tapped: bool = False
    summon_sick: bool = False
    counters: Mapping[str, int] = field(default_factory=dict)
    damage: int = 0
    attached_to: int | None = None
    enchanting_player: int | None = None
    attacking: bool = False
    attacked: int | None = None
    chosen_colors: str = ""
    chosen_type: str | None = None
    no_etb_triggers: bool = False
    monstrous: bool = False
    renowned: bool = False
    transformed: bool = False
    modal: bool = False
    flipped: bool = False
    face_down: bool = False
    unlocked: str | None = None
    on_adventure: bool = False
    foretold: bool = False
    melded_with: str | None = None
    merged: tuple[str, ...] = ()
    suspected: bool = False
    class_level: int = 1
    named_card: str | None = None
    exiled_with: int | None = None
    remembered: tuple[int, ...] = ()
    imprinted: tuple[int, ...] = ()
    chosen_cards: tuple[int, ...] = ()
    script: Script | None = None
    line: int = field(default=0, compare=False)

    def links(self) -> Iterator[tuple[str, int]]:
        """The `id` of each object that it mentions, with the attribute that does."""
        single = {
            "AttachedTo": self.attached_to,
            "Attacking": self.attacked,
            "ExiledWith": self.exiled_with,
            "ExecuteScript": self.script.target_id if self.script else None,
        }
        yield from ((name, target) for name, target in single.items() if target is not None)
        yield from (("RememberedCards", target) for target in self.remembered)
        yield from (("Imprinting", target) for target in self.imprinted)
        yield from (("ChosenCards", target) for target in self.chosen_cards)


@dataclass(frozen=True)
class Seat:
    """One player. The library is top first, and `mana_pool` has a letter of WUBRGC for each mana.

    `counters` holds poison, energy and the like. The battlefield is what this player controls.
    `persistent_mana` is kept until the turn ends.
    """

    life: int = 20
    counters: Mapping[str, int] = field(default_factory=dict)
    mana_pool: str = ""
    lands_played: int = 0
    battlefield: tuple[CardSpec, ...] = ()
    hand: tuple[CardSpec, ...] = ()
    library: tuple[CardSpec, ...] = ()
    graveyard: tuple[CardSpec, ...] = ()
    exile: tuple[CardSpec, ...] = ()
    command: tuple[CardSpec, ...] = ()
    sideboard: tuple[CardSpec, ...] = ()
    persistent_mana: str = ""
    speed: int = 0
    temptations: int = 0  # by the Ring
    precast: tuple[tuple[str, Script], ...] = ()  # each with its card's name

    @property
    def zones(self) -> dict[str, tuple[CardSpec, ...]]:
        return {zone: getattr(self, zone) for zone in ZONES}


@dataclass(frozen=True)
class Position:
    """A game in a step, which has one of the `STEP_NAMES`. `source` is the file's name.

    `remove_summoning_sickness` overrides every `summon_sick`. `metadata` describes a puzzle
    (`Name`, `Goal`, `Turns`...) and is no part of the game. With `advance_to`, the game goes on to
    that step before anyone has priority.
    """

    seats: tuple[Seat, ...] = (Seat(), Seat())
    turn: int = 1
    active_player: int = 0
    step: str = "main1"
    remove_summoning_sickness: bool = False
    metadata: Mapping[str, str] = field(default_factory=dict)
    advance_to: str | None = None
    source: str = field(default="<position>", compare=False)

    def cards(self) -> Iterator[tuple[int, str, CardSpec]]:
        """Every object, with its seat and zone."""
        for index, seat in enumerate(self.seats):
            for zone, specs in seat.zones.items():
                for spec in specs:
                    yield index, zone, spec

    def where(self, spec: CardSpec) -> str:
        """`file:line` of an object, to start a message with."""
        return f"{self.source}:{spec.line}" if spec.line else self.source
