"""Stored games, views of them and reviews. docs/api.md and docs/review.md have every key."""

from apnap.server.envelope import Shape


class Ending(Shape):
    winner: int | None
    reason: str


class GameSummary(Shape):
    """`seats` has who plays each: an agent or `human`. A replay has none."""

    id: int
    revision: int
    saved: str
    title: str
    names: list[str]
    seats: list[str] | None
    moves: int
    turn: int
    outcome: Ending | None


class Games(Shape):
    games: list[GameSummary]


class TurnStart(Shape):
    turn: int
    move: int
    player: int


class Game(GameSummary):
    """`estimates` has for each seat the evaluator's win chance after every number of moves."""

    turns: list[TurnStart]
    estimates: list[list[float]]
    notes: list[str]


class Identity(Shape):
    """A player, or an object. One that is hidden has no name."""

    player: int | None = None
    id: int | None = None
    name: str | None = None


class Thing(Identity):
    controller: int
    cost: str | None = None
    colors: list[str] = []
    types: list[str] = []
    subtypes: list[str] = []
    keywords: list[str] = []
    power: int | None = None
    toughness: int | None = None
    counters: dict[str, int] = {}
    designations: list[str] = []
    token: bool = False
    tapped: bool = False
    summoning_sick: bool = False
    damage: int = 0
    attached_to: Identity | None = None
    attacking: Identity | None = None
    blocking: Identity | None = None
    chosen: dict[str, str | int] = {}
    position: int | None = None
    text: str = ""
    x: int = 0
    targets: list[Identity] = []


class Pile(Shape):
    count: int
    cards: list[Thing]


class CommanderDamage(Shape):
    name: str
    damage: int


class Player(Shape):
    seat: int
    life: int
    has_lost: bool
    counters: dict[str, int]
    mana_pool: str
    restricted_mana: str
    designations: list[str]
    commander_damage: list[CommanderDamage]
    battlefield: Pile
    hand: Pile
    library: Pile
    graveyard: Pile
    exile: Pile
    command: Pile
    phased_out: list[Thing]


class Option(Shape):
    index: int
    label: str
    object: Identity | None = None


class Choice(Shape):
    player: int
    kind: str
    prompt: str
    text: str
    options: list[Option]


class Effect(Shape):
    source: Identity
    text: str
    until: str


class View(Shape):
    seat: int
    turn: int
    step: str
    active_player: int
    players: list[Player]
    stack: list[Thing]
    effects: list[Effect]
    choice: Choice | None
    outcome: Ending | None


class Taken(Shape):
    index: int | None
    words: str


class Frame(Shape):
    """The game after `move` moves. `taken` is the next, if the viewer could know it."""

    move: int
    view: View
    chooser: int | None
    taken: Taken | None
    log: list[str]
    texts: dict[int, str]


class Judgement(Shape):
    move: int
    turn: int
    step: str
    taken: str
    grade: str
    win_chance: float
    loss: float
    fault: str | None
    better: list[str]
    reason: str
    missed_window: bool


class Review(Shape):
    seat: int
    grades: dict[str, int]
    lost_by_mistakes: float
    luck: float
    choices: list[Judgement]
