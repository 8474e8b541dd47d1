"""Rebuilds a game from its log, and marks rule errors and windows to respond that went unused."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, field

from apnap.core.errors import Illegal, Unsupported
from apnap.core.verdict import Outcome, Verdict
from apnap.riftbound.answers import game_limits
from apnap.riftbound.cards.library import Library
from apnap.riftbound.kernel.game import DecisionRequired, Game
from apnap.riftbound.kernel.model import UNKNOWN_CARD, UNKNOWN_RUNE
from apnap.riftbound.kernel.state import NOBODY
from apnap.riftbound.lines import Line
from apnap.riftbound.scripts.facts import unmet
from apnap.riftbound.scripts.positions import Move, Script, follow, verb_of
from apnap.riftbound.view import view_of

_KINDS = ("rule_error", "missed_window", "not_enough_log", "not_modelled")


@dataclass(frozen=True)
class Finding:
    """One that is `after_error` rests on a game in which an earlier, illegal step was left out."""

    line: int
    kind: str
    message: str
    rules: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    after_error: bool = False


@dataclass
class _Review:
    game: Game
    findings: list[Finding] = field(default_factory=list)

    def mark(
        self, line: Line, kind: str, message: str, rules: tuple[str, ...] = (), *options: str
    ) -> None:
        after_error = any(each.kind == "rule_error" for each in self.findings)
        self.findings.append(Finding(line.number, kind, message, rules, options, after_error))

    def read(self, line: Line) -> Outcome | None:
        """Gives an outcome if the log cannot be followed past this line."""
        moves: list[Move] = []
        try:
            with line.blamed():
                if verb_of(line.text) != "expect":
                    self.game = follow(self.game, line.text, moves)
                elif differences := unmet(self.game, line.text[len("expect") :]):
                    text = f"the log differs from the rules' result: {'; '.join(differences)}"
                    self.mark(line, "rule_error", text)
        except Illegal as error:
            self.mark(line, "rule_error", f"`{line.text}` is left out: {error}", error.rules)
        except DecisionRequired as error:
            text = f"the log leaves out a choice before `{line.text}`: {error}"
            self.mark(line, "not_enough_log", text, error.rules, *error.options)
            return Outcome.DECISION_REQUIRED
        except Unsupported as error:
            kind = "not_enough_log" if _only_unknown(error.reasons) else "not_modelled"
            self.mark(line, kind, f"`{line.text}` cannot be judged: {error}")
            return Outcome.UNSUPPORTED
        finally:
            for move in moves:
                self._judge_window(line, move)
        return None

    def _judge_window(self, line: Line, move: Move) -> None:
        """By the board and the player's own cards as then named, and nothing learnt later."""
        game, seat = move.before, move.seat
        if move.action.verb != "pass" or not (window := _window(game)):
            return
        name, listing = game.state.name_of(seat), game.actions(seat)
        responses = [
            str(plan.action)
            for plan in listing.plans
            if plan.item and not (plan.item.ability and plan.item.ability.adds)
        ]
        rules = ("338.1.a",) if game.state.chain else ("347.1",)
        if responses:
            text = f"{name} passed {window}, and could have responded"
            self.mark(line, "missed_window", text, rules, *responses)
        elif doubts := listing.might_respond:
            kind = "not_enough_log" if _only_unknown(doubts) else "not_modelled"
            text = f"whether {name} could respond {window} depends on: {'; '.join(doubts)}"
            self.mark(line, kind, text, rules)


def _only_unknown(names: Collection[str]) -> bool:
    return bool(names) and set(names) <= {UNKNOWN_CARD.name, UNKNOWN_RUNE.name}


def _window(game: Game) -> str:
    """What the player to act could answer. Their own item, or unopposed showdown, is nothing."""
    state, seat = game.state, game.to_act
    if state.chain:
        top = state.chain[-1]
        return f"on {state.thing(top.thing).unique_name}" if top.controller != seat else ""
    showdown = state.showdown
    if showdown and (showdown.attacker != NOBODY or seat not in state.present(showdown.place)):
        return f"in the showdown at {state.place_name(showdown.place)}"
    return ""


def review_verdict(script: Script, library: Library) -> Verdict:
    review, stop, judged = _Review(script.start), None, 0
    for line in script.steps:
        if stop := review.read(line):
            break
        judged += 1
    counts = {kind: sum(each.kind == kind for each in review.findings) for kind in _KINDS}
    errors = [each for each in review.findings if each.kind == "rule_error"]
    reason = (
        f"{judged} of {len(script.steps)} steps judged. Rule errors: {len(errors)}."
        f" Unused windows: {counts['missed_window']}."
        f" Left open: {counts['not_enough_log'] + counts['not_modelled']}."
    )
    result = {
        "steps": len(script.steps),
        "judged": judged,
        "counts": counts,
        "findings": [asdict(each) for each in review.findings],
        "view": view_of(review.game),
    }
    rules = tuple(dict.fromkeys(rule for each in errors for rule in each.rules))
    outcome = Outcome.ILLEGAL if errors else stop or Outcome.SUPPORTED
    return Verdict(outcome, reason, rules, game_limits(review.game, library), result)
