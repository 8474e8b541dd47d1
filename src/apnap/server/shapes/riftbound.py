"""A Riftbound position, and what may be done in it. docs/riftbound.md says what the keys mean."""

from typing import Annotated, Literal

from pydantic import Field

from apnap.server.envelope import Asked, Shape

TurnState = Literal["neutral open", "neutral closed", "showdown open", "showdown closed"]


class RiftPosition(Asked):
    """The text of a position's file, steps included."""

    position: str


class RiftQuestion(RiftPosition):
    step: Annotated[str, Field(min_length=1, max_length=2000, pattern=r"^[^\r\n]*$")]


class RiftFile(Shape):
    name: str
    position: str


class RiftAbout(Shape):
    notice: str
    examples: list[RiftFile]


class RiftThing(Shape):
    name: str
    kind: str
    player: str | None
    might: int | None
    cost: str | None
    domains: list[str]
    statuses: list[str]
    keywords: list[str]
    is_modelled: bool


class RiftPlayer(Shape):
    name: str
    points: int
    xp: int
    energy: int
    power: list[str]
    deck: int
    legend: list[RiftThing]
    champion: list[RiftThing]
    hand: list[RiftThing]
    runes: list[RiftThing]
    base: list[RiftThing]
    trash: list[RiftThing]
    banishment: list[RiftThing]


class RiftBattlefield(Shape):
    name: str
    is_modelled: bool
    controller: str | None
    contested_by: str | None
    ongoing: Literal["combat", "showdown"] | None
    units: list[RiftThing]
    facedown: list[RiftThing]


class RiftItem(Shape):
    name: str
    player: str
    is_pending: bool
    targets: list[str]


class RiftDecision(Shape):
    player: str
    prompt: str
    rule: str


class RiftView(Shape):
    turn: int
    turn_player: str
    phase: str
    state: TurnState
    priority: str | None
    focus: str | None
    winner: str | None
    victory_score: int
    decision: RiftDecision | None
    chain: list[RiftItem]
    battlefields: list[RiftBattlefield]
    players: list[RiftPlayer]


class RiftAction(Shape):
    step: str
    action: str
    group: str
    cost: str | None
    rules: list[str]


class RiftNote(Shape):
    text: str
    rule: str


class RiftMove(Shape):
    step: str
    notes: list[RiftNote]


class RiftActions(Shape):
    player: str
    actions: list[RiftAction]
    complete: bool
    might_add: dict[str, list[str]]
    might_forbid: list[str]
    view: RiftView
    moves: list[RiftMove]


class RiftOutcome(Shape):
    """`lines` are what to add to the position to take the step, if it can be taken."""

    lines: list[str] = Field(default_factory=list)
    moves: list[RiftMove] = Field(default_factory=list)
    options: list[str] = Field(default_factory=list)
    view: RiftView | None = None
    next_unsupported: str | None = None


class RiftFinding(Shape):
    line: int
    kind: Literal["rule_error", "missed_window", "not_enough_log", "not_modelled"]
    message: str
    rules: list[str]
    options: list[str]
    after_error: bool


class RiftReview(Shape):
    findings: list[RiftFinding]
