"""The verdicts on a position: all that a player may do, and whether one action is legal."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

from apnap.core.errors import Error, Illegal, Unsupported
from apnap.core.verdict import Outcome, Verdict
from apnap.riftbound.cards.library import Library
from apnap.riftbound.edition import limits_of, verdict_for
from apnap.riftbound.kernel.announcing import Plan
from apnap.riftbound.kernel.game import DecisionRequired, Game
from apnap.riftbound.kernel.state import NOBODY, Seat
from apnap.riftbound.kernel.table import Note
from apnap.riftbound.kernel.traits import unmodelled_in_play
from apnap.riftbound.scripts.positions import Move, follow, is_action, read_step, shown_by
from apnap.riftbound.view import view_of


def game_limits(game: Game, library: Library) -> dict[str, Any]:
    """A card that is not modelled and not in play is taken to do nothing from where it is."""
    things = game.state.things.values()
    more = {
        "assumed_idle": sorted({t.card.name for t in things if t.card.gaps and not t.in_play}),
        "treated_as_blank": sorted({each.card.name for each in things if each.card.is_blanked}),
    }
    return limits_of(library, **{name: cards for name, cards in more.items() if cards})


def notes_of(notes: Iterable[Note]) -> list[dict[str, str]]:
    return [asdict(each) for each in notes]


def moves_told(moves: Iterable[Move]) -> list[dict[str, Any]]:
    return [{"step": str(each), "notes": notes_of(each.after.notes)} for each in moves]


def _listed(game: Game, seat: Seat, plan: Plan, is_doubtful: bool) -> dict[str, Any]:
    action = plan.action
    is_sure = not is_doubtful or action.verb == "concede"
    group = str(replace(action, targets=(), places=(), extras=()))
    return {
        "step": f"{game.state.name_of(seat)} {action}",
        "action": str(action),
        "group": f"move to {action.places[0]}" if action.verb == "move" else group,
        "outcome": (Outcome.SUPPORTED if is_sure else Outcome.UNSUPPORTED).value,
        "cost": str(plan.cost) if action.verb in ("play", "use", "hide") else None,
        "rules": list(plan.rules),
    }


def actions_verdict(game: Game, library: Library, seat: Seat | None = None) -> Verdict:
    state = game.state
    seat = max(game.to_act, 0) if seat is None else seat
    listing, in_play = game.actions(seat), unmodelled_in_play(state)
    might_add = {} if state.winner != NOBODY else in_play | listing.might_add
    result = {
        "player": state.name_of(seat),
        "actions": [_listed(game, seat, each, bool(in_play)) for each in listing.plans],
        "complete": not might_add,
        "might_add": might_add,
        "might_forbid": sorted(in_play),
        "view": view_of(game),
    }
    count = len(listing.plans)
    reason = f"{state.name_of(seat)} has {count} action{'s' * (count != 1)}"
    outcome, rules = Outcome.SUPPORTED, ["312.1"]
    if state.winner != NOBODY:
        reason, rules = f"the game is over: {state.name_of(state.winner)} won", ["196"]
    elif in_play:
        outcome = Outcome.UNSUPPORTED
        reason += (
            f", unless these change that, being in play and not modelled: {'; '.join(in_play)}"
        )
    elif might_add:
        reason += f", and these might add more: {'; '.join(might_add)}"
    else:
        reason += ", and the list is complete"
    if game.decision and not in_play:
        outcome, rules = Outcome.DECISION_REQUIRED, [game.decision.rule]
        reason = f"{state.name_of(game.to_act)} must choose. {game.decision.prompt}"
    return Verdict(outcome, reason, tuple(rules), game_limits(game, library), result)


def query_verdict(game: Game, library: Library, text: str) -> Verdict:
    """Whether one action is legal now, and if so what follows before anyone can act again."""
    limits = game_limits(game, library)
    try:
        seat, action = read_step(game, text)
        try:
            plan = game.judge(seat, action)
        except (Illegal, DecisionRequired) as refusal:
            return _doubted(game, verdict_for(refusal, limits))
    except Error as error:
        return verdict_for(error, limits)
    result = _listed(game, seat, plan, is_doubtful=False)
    result = {name: result[name] for name in ("step", "action", "cost")}
    reason = f"{game.state.name_of(seat)} may {plan.action}"
    verdict = Verdict(Outcome.SUPPORTED, reason, plan.rules, limits, result)
    if action.verb != "concede" and unmodelled_in_play(game.state):
        return _doubted(game, verdict)
    try:
        after = game.step(seat, action)
        result |= {"next": notes_of(after.notes), "view": view_of(after)}
    except Unsupported as gap:
        result["next_unsupported"] = str(gap)
    return verdict


def step_verdict(game: Game, library: Library, text: str) -> Verdict:
    """The query, for any line of a log. It adds the `lines` that would take the step."""
    limits, moves = game_limits(game, library), list[Move]()
    try:
        if is_action(text):
            verdict = query_verdict(shown_by(game, *read_step(game, text)), library, text)
        else:
            verdict = Verdict(Outcome.SUPPORTED, f"`{text}` can be taken", (), limits)
        if verdict.outcome != Outcome.SUPPORTED or "next_unsupported" in verdict.result:
            return verdict
        after = follow(game, text, moves)
    except Error as error:
        return verdict_for(error, limits)
    lines = list(map(str, moves)) or [text]
    taken = {"lines": lines, "moves": moves_told(moves), "view": view_of(after)}
    return replace(verdict, result={**verdict.result, **taken})


def _doubted(game: Game, verdict: Verdict) -> Verdict:
    """Card text overrides the rules (002), so an unread card in play leaves the answer open."""
    gaps = unmodelled_in_play(game.state)
    if not gaps or game.state.winner != NOBODY:
        return verdict
    reason = f"not modelled, and in play: {'; '.join(gaps)}. Apart from that, {verdict.reason}"
    result = {"unsupported": gaps, "otherwise": verdict.outcome.value}
    return replace(verdict, outcome=Outcome.UNSUPPORTED, reason=reason, result=result)
