"""Turns, ranges of turns, and deadlines."""

from apnap.goldfish.deadline import Deadline
from apnap.goldfish.english.grammar.base import add, means
from apnap.goldfish.english.meaning import When

_MOST_LISTED = 100

add(
    "turn",
    "[<my>] turn [number] {n=number} | [<my>] {n=ordinal} turn",
    lambda n: n,
)
add("turn_again", "{n=turn} | {n=number}", lambda n: n)
add("on", "on | in | during")
add("each", "each | every")

means("phase", "untap [step]", "untap")
means("phase", "upkeep [step]", "upkeep")
means("phase", "draw [step]", "draw")
means(
    "phase",
    "[precombat | pre combat | first | 1st] main [phase] | main [phase] (1 | one) | main1"
    " | precombat_main",
    "precombat_main",
)
means("phase", "combat [phase | step]", "combat")
means(
    "phase",
    "(postcombat | post combat | second | 2nd) main [phase] | main [phase] (2 | two) | main2"
    " | postcombat_main",
    "postcombat_main",
)
means("phase", "end (step | phase) | end_step", "end_step")
means("phase", "(cleanup | clean up) [step]", "cleanup")
means("timing", "before", "before")
means("timing", "by [[the] end of] | no later than", "by")
means("timing", "at [[the] end of] | at_end_of | <on>", "at_end_of")

add(
    "point",
    "{timing} ([<my>] {phase} [of | on | in | ,] {turn} | {turn} ['s] {phase})",
    Deadline,
)
add(
    "point",
    "(at | by) [the] (start | beginning) of {turn}",
    lambda turn: Deadline("at_end_of", "upkeep", turn),
)
add("point", "at [the] end of {turn}", lambda turn: Deadline("at_end_of", "end_step", turn))
add("point", "before [the] end of {turn}", lambda turn: Deadline("before", "end_step", turn))
add("when", "{point}", lambda point: When(deadline=point))

add(
    "when",
    "(by [[the] end of] | no later than | on or before) {n=turn}"
    " | [<on>] {n=turn} (or (earlier | before | sooner) | at the latest)"
    " | (<on> | within | over) <my> first {n=number} turns | (in | within) {n=number} turns",
    lambda n: When(last=n),
)
add("when", "before {turn}", lambda turn: When(last=turn - 1))
add("when", "[<on> | at] {turn}", lambda turn: When(first=turn, last=turn))
add("when", "after {turn}", lambda turn: When(first=turn + 1))
add(
    "when",
    "(since | on or after) {turn} | from {turn} [on | onward | onwards] | [<on>] {turn} or later",
    lambda turn: When(first=turn),
)

add("turns", "turns {n=number} | {n=turn}", lambda n: n)
add(
    "range",
    "between {first=turns} and {last=turn_again}"
    " | [<on> | from | over | of] {first=turns} (to | through | until) {last=turn_again}",
    lambda first, last: (first, last) if first <= last <= _MOST_LISTED else None,
)
add("when", "{turns=range}", lambda turns: When(first=turns[0], last=turns[1]))

for word, span in (("and", "each"), ("or", "some")):
    add(f"{word}_turns", f"[,] {word} [on] {{n=turn_again}}", lambda n: (n,))
    add(f"{word}_turns", f", {{n=turn_again}} {{rest={word}_turns}}", lambda n, rest: (n, *rest))
    add(
        "when",
        f"<on> {'[each of | both]' if span == 'each' else '[either]'}"
        f" {{n=turns}} {{rest={word}_turns}}",
        lambda n, rest, span=span: When(span, turns=(n, *rest)),
    )

add("listed_turns", "{turns=range}", lambda turns: tuple(range(turns[0], turns[1] + 1)))
add(
    "listed_turns",
    "[of | for] <my> first {n=number} turns | (through | until | up to | by) {n=turn}",
    lambda n: tuple(range(1, n + 1)) if 1 <= n <= _MOST_LISTED else None,
)
add("when", "[<on>] <each> [turn] {turns=listed_turns}", lambda turns: When("each", turns=turns))
add(
    "ever",
    "so far | yet | ever | [in] this game | (in | during | over) the [whole] game | in total",
)
add(
    "since_the_start",
    "(since | from) the (beginning | start) [of the game] | (since | from) turn 1",
)
means(
    "when",
    "([<on>] <each> ([single] turn | of <my> turns) | per turn) [<ever> | <since_the_start>]",
    When("each"),
)
add("one_turn", "<on> (a | a single | one | one single | the same | some | any) turn")
means("when", "<one_turn>", When("some"))
add("when", "<one_turn> {turns=listed_turns}", lambda turns: When("some", turns=turns))
means("when", "[<on>] (this | that | the current) turn | [right] now", When("now"))
means("when", "[<on>] (last | <my> (last | previous)) turn", When("previous"))
means("when", "<ever> | <since_the_start> | total", When())
