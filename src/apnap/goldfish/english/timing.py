"""Settles a property's deadline with the times that its sentence names.

An event keeps its turn for good, so its time goes into the code. What is in a zone can only be
asked as the condition is checked, so its time has to be the deadline.
"""

from apnap.goldfish.deadline import Deadline
from apnap.goldfish.english.meaning import (
    HIGH,
    Claim,
    Meaning,
    Measure,
    Note,
    NotUnderstood,
    Statement,
    When,
    statements,
)

NO_DEADLINE = 'there is no deadline: begin with one, as in "by turn 4: ..."'


def deadline_of(when: When) -> Deadline | None:
    """`by turn 4` and `on turn 4` both end with that turn's end step."""
    if when.deadline or when.span != "within" or when.last is None:
        return when.deadline
    if when.first == when.last:
        return Deadline("at_end_of", "end_step", when.last)
    return Deadline("by", "end_step", when.last) if (when.first or 0) <= 1 else None


def settled(meaning: Meaning, given: Deadline | None) -> tuple[Deadline, list[Note]]:
    said = statements(meaning)
    points = {point for statement, _ in said if (point := _point(statement))}
    if given:
        points = {given} | {point for point in points if not _is_within(given, point)}
    if len(points) > 1:
        first, second, *_ = sorted(map(str, points))
        raise NotUnderstood(
            f"a condition is checked at one time, and this has two ({first}, and {second}):"
            " make it two properties"
        )
    turns = [turn for each, _ in said if each.when and (turn := each.when.last_turn) is not None]
    is_hasty = any(_may_hold_too_soon(*each) for each in said)
    if points:
        deadline = points.pop()
    elif turns:
        deadline = Deadline("at_end_of" if is_hasty else "by", "end_step", max(turns))
    else:
        raise NotUnderstood(NO_DEADLINE)
    notes = []
    if max(turns, default=0) > deadline.turn:
        notes.append(Note(f"turn {max(turns)} comes after the deadline, {deadline}"))
    if is_hasty and deadline.timing != "at_end_of":
        advice = f'"on turn {deadline.turn}" waits for that turn to end'
        notes.append(Note(f"one true moment is enough, however early: {advice}", HIGH))
    is_of_mana = any(isinstance(each, Measure) and "mana" in each.name for each, _ in said)
    if is_of_mana and (deadline.timing, deadline.phase) == ("at_end_of", "end_step"):
        notes.append(Note("mana made in a main phase is gone by the end step: name that phase"))
    return deadline, notes


def _is_within(given: Deadline, point: Deadline) -> bool:
    """Whether keeping to `given` is sure to keep to a `by turn 4` or an `on turn 4`."""
    if point.phase != "end_step" or point.timing == "before" or given.phase == "cleanup":
        return False
    if point.timing == "by":
        return given.turn <= point.turn
    return given.turn == point.turn and given.timing == "at_end_of"


def _point(statement: Statement) -> Deadline | None:
    when = statement.when
    if when is None or (isinstance(statement, Claim) and statement.event):
        return when.deadline if when else None
    is_damage = isinstance(statement, Measure) and statement.name == "damage"
    if when == When() or (when.span == "now" and not is_damage):
        return None
    if deadline := deadline_of(when):
        return deadline
    raise NotUnderstood(
        "the state keeps the turns of events only: a zone, life, mana and power are asked"
        ' "by" or "on" one turn'
    )


def _may_hold_too_soon(statement: Statement, is_negated: bool) -> bool:
    """Whether it is true while nothing has happened yet, or only until more does."""
    if not isinstance(statement, Claim) or "hand" in statement.places:
        return False
    is_bounded = statement.amount is not None and statement.amount.most is not None
    is_so_far = statement.when == When("each")
    return is_negated != is_bounded or is_so_far
