"""The clause that forbids a declaration which the game does not allow."""

from collections.abc import Iterator

from apnap.core.errors import Illegal
from apnap.engine.rules.attacking import attackable, is_ready_to_attack
from apnap.engine.rules.blocking import could_block, least_blockers
from apnap.engine.rules.permanents import is_held_back
from apnap.engine.rules.questions import applies
from apnap.engine.state import keywords, statics
from apnap.engine.state.state import State
from apnap.engine.state.terms import CREATURE
from apnap.proof.driving.combat import Pairing, fighters
from apnap.proof.driving.phrases import Act
from apnap.proof.driving.references import Labels
from apnap.proof.legality.of_moves import furthest, unless

_EVASION = {
    keywords.FLYING: "702.9b",
    keywords.SHADOW: "702.28b",
    keywords.HORSEMANSHIP: "702.31b",
    keywords.FEAR: "702.36b",
    keywords.INTIMIDATE: "702.13b",
    keywords.SKULK: "702.118b",
}


def check_turn(state: State, act: Act) -> None:
    if (state.active_player() == act.player) != (act.verb == "attack"):
        raise Illegal(f"p{state.active_player()} is the attacking player this turn", ["506.2"])


def too_late(act: Act) -> Illegal:
    if act.verb == "attack":
        return Illegal("no declaration of attackers is left this turn", ["508.1"])
    return Illegal("no declaration of blockers is to come", ["509.1", "508.8"])


def why_not(state: State, labels: Labels, act: Act) -> Illegal:
    """`state` is the game before the declaration."""
    is_attack = act.verb == "attack"
    checks = _attack if is_attack else _block
    for pairing in act.pairings:
        cards = pairing.card.among(state, labels, state.permanents())
        if not cards:
            clause = "508.1a" if is_attack else "509.1a"
            return Illegal(f"no {pairing.card} is on the battlefield", [clause])
        found = [checks(state, labels, act, pairing, card) for card in cards]
        objections = [furthest([each]) for each in found]
        if all(objections):
            return next(filter(None, objections))
    restriction, requirement = ("508.1c", "508.1d") if is_attack else ("509.1b", "509.1c")
    if not act.pairings or (is_attack and _leaves_one_out(state, labels, act)):
        return Illegal(f"a creature that is left out must {act.verb}", [requirement])
    reason = "the declaration as a whole breaks a restriction or a requirement"
    return Illegal(reason, [restriction, requirement])


def _leaves_one_out(state: State, labels: Labels, act: Act) -> bool:
    return any(
        state.controller(card) == act.player
        and is_ready_to_attack(state, card)
        and applies(state, statics.MUST_ATTACK, card)
        and not any(pairing.card.fits(state, labels, card) for pairing in act.pairings)
        for card in state.permanents()
    )


def _ready(state: State, player: int, card: int, clause: str) -> Iterator[Illegal | None]:
    name = state.traits(card).name
    yield unless(state.controller(card) == player, f"{name} is not p{player}'s", clause)
    yield unless(state.has_type(card, CREATURE), f"{name} is no creature", clause, "506.3")
    yield unless(state.can_fight(card), f"{name} is a battle", clause)
    yield unless(not state.is_tapped(card), f"{name} is tapped", clause)


def _attack(
    state: State, labels: Labels, act: Act, pairing: Pairing, card: int
) -> Iterator[Illegal | None]:
    name = state.traits(card).name
    yield from _ready(state, act.player, card, "508.1a")
    reason = f"{name} has not been under p{act.player}'s control since their turn began"
    yield unless(not is_held_back(state, card), reason, "508.1a", "302.6")
    has_defender = state.has_keyword(card, keywords.DEFENDER) and not is_ready_to_attack(
        state, card
    )
    yield unless(not has_defender, f"{name} has defender", "508.1c", "702.3b")
    foes = attackable(state, act.player)
    if pairing.foe.name:
        foes = pairing.foe.among(state, labels, foes)
    yield unless(foes, f"{pairing.foe} cannot be attacked", "508.1b")
    is_free = any(not applies(state, statics.CANT_ATTACK, card, foe) for foe in foes)
    yield unless(is_free, f"an effect keeps {name} from that attack", "508.1c")


def _block(
    state: State, labels: Labels, act: Act, pairing: Pairing, card: int
) -> Iterator[Illegal | None]:
    name = state.traits(card).name
    yield from _ready(state, act.player, card, "509.1a")
    foes = pairing.foe.among(state, labels, fighters(state, "attack"))
    foes = [each for each in foes if state.defender(each) == act.player]
    yield unless(foes, f"no such creature is attacking p{act.player}", "509.1a")
    foe = next((each for each in foes if could_block(state, card, each)), foes[0])
    clauses = [clause for bit, clause in _EVASION.items() if state.has_keyword(foe, bit)]
    if applies(state, statics.PROTECTION, foe, card):
        clauses = ["702.16f"]
    elif applies(state, statics.CANT_BLOCK, card, foe):
        clauses = []
    reason = f"{name} cannot block {state.traits(foe).name}"
    yield unless(could_block(state, card, foe), reason, "509.1b", *clauses)
    helpers = sum(each.foe.fits(state, labels, foe) for each in act.pairings)
    menace = ["702.111b"] * state.has_keyword(foe, keywords.MENACE)
    yield unless(helpers >= least_blockers(state, foe), f"{reason} with so few", "509.1b", *menace)
