import pickle
import textwrap
import tracemalloc
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import apnap
from apnap.goldfish.conditions import (
    ConditionError,
    InvalidCode,
    LimitExceeded,
    compile_condition,
    meter,
)


class Position:
    """Its lists are shared between calls, so a condition that changed one would show."""

    turn, life = 3, 20

    def __init__(self):
        self.hand = ["Forest", "Forest", "Opt"]
        self.events = [{"kind": "cast", "name": "Opt", "turn": turn} for turn in (1, 3, 3)]

    def lands_in_play(self):
        return 4

    def hand_names(self):
        return self.hand

    def events_matching(self):
        return self.events

    def count_on_battlefield(self, pred):
        cards = [SimpleNamespace(name="Bear", cmc=cmc, colors=["G"]) for cmc in (1, 2, 5)]
        return sum(1 for card in cards if pred(card))

    def each_turn(self, pred):
        return all(map(pred, (1, 2, 3)))


def function(body):
    return f"def check(state):\n{textwrap.indent(body, '    ')}\n"


def run(code):
    return compile_condition(code)(Position())


VALUES = [
    "state.lands_in_play() + state.turn * 2 - 1",
    "state.life // 3 % 4 + 2 ** 5 + 7 / 2",
    "state.count_on_battlefield(lambda c: c.cmc >= 2 and 'G' in c.colors)",
    "state.hand_names().count('Forest')",
    "sorted(set(state.hand_names()), key=len, reverse=True)",
    "max(state.events_matching(), key=lambda e: e['turn'])['turn']",
    "(min([], default=7), min(3, 1, key=lambda n: -n), max('ab', 'c', key=len))",
    "{e['turn']: e.get('name').lower() for e in state.events_matching()}",
    "[(i, n) for i, n in enumerate(state.hand_names()[1:]) if n != 'Opt']",
    "sum(a * b for a, b in zip(range(4), reversed(range(4))))",
    "next((n for n in state.hand_names() if n.startswith('O')), None)",
    "any(1 / (2 - n) for n in range(1, 5))",
    "list(map(abs, filter(lambda n: n < 0, [-1, 2, -3])))",
    "', '.join(state.hand_names()).replace('Opt', 'x').split(', ')",
    "({'a', 'b'} & {'b'} | {'c'}, round(2.567, 1), int('12'), str(3))",
    "1 < state.turn <= len(state.hand_names()) not in (4, 5)",
    "(n := state.turn) * n if state.life is not None else 0",
]


@pytest.mark.parametrize("expression", VALUES)
def test_an_expression_means_what_it_does_in_python(expression):
    expected = eval(expression, {"state": Position()})
    assert run(f"({expression}) == {expected!r}") is True
    assert run(f"({expression}) != {expected!r}") is False


def test_a_whole_program_gives_the_same_answer_every_time():
    condition = compile_condition(
        '''
"""Two spells in some turn."""
WANTED = ("Opt", "Shock")

def is_wanted(event: dict, kind="cast") -> bool:
    return event["kind"] == kind and event["name"] in WANTED

def check(state):
    counts: dict = {}
    seen = list(state.hand_names())
    for event in state.events_matching():
        if not is_wanted(event):
            continue
        counts.setdefault(event["turn"], 0)
        counts[event["turn"]] += 1
        seen.append(event["name"])
    left = 2000
    while left:
        left -= 1
    return counts == {1: 1, 3: 2} and len(seen) == 6
'''
    )
    state = Position()
    assert all(condition(state) for _ in range(100))  # more steps in all than one call may take


def test_adding_in_place_leaves_the_original_alone():
    code = "NAMES = ['a']\n" + function(
        "one, other = NAMES, state.hand_names()\none += ['b']\nother *= 2\n"
        "return len(NAMES) + len(one) + len(other) == 9"
    )
    condition, state = compile_condition(code), Position()
    assert [condition(state), condition(state)] == [True, True]
    assert state.hand == Position().hand


REFUSED = [
    ("import os", "import is not allowed"),
    ("from os import path", "import is not allowed"),
    ("x = __import__('os')", "'__import__' is unknown"),
    ("x = open('f')", "'open' is unknown"),
    ("x = eval('1')", "'eval' is unknown"),
    ("x = getattr(state, 'life')", "'getattr' is unknown"),
    ("x = type(state)", "'type' is unknown"),
    ("x = __builtins__", "is unknown"),
    ("__builtins__ = 1", "is not allowed"),
    ("x = state._game", "state has no '_game'"),
    ("x = [state][0]._game", "cannot use the attribute '_game'"),
    ("x = ().__class__", "cannot use the attribute '__class__'"),
    ("x = ()._\uff3fclass__", "cannot use the attribute '__class__'"),
    ("x = (n for n in ()).gi_frame", "cannot use the attribute 'gi_frame'"),
    ("x = len.func", "cannot use the attribute 'func'"),
    ("x = '{0._game}'.format(state)", "cannot use the attribute 'format'"),
    ("x = f'{1:999999999}'", "an f-string is not allowed"),
    ("x = 'a'.ljust(999999999)", "cannot use the attribute 'ljust'"),
    ("x = 1 << 999999999", "<< is not allowed"),
    ("x = 10000000000000000000", "a number beyond"),
    ("x = b'a'", "is not allowed"),
    ("x = [*'ab']", "unpacking with * is not allowed"),
    ("x = dict(**{})", "unpacking with ** is not allowed"),
    ("x = 'a' is 'a'", "`is` with anything but"),
    ("x = next([1])", "next of anything but"),
    ("try: pass\nexcept Exception: pass", "try is not allowed"),
    ("with state: pass", "with is not allowed"),
    ("class A: pass", "class is not allowed"),
    ("global x", "global is not allowed"),
    ("yield 1", "yield is not allowed"),
    ("raise state", "raise is not allowed"),
    ("match state:\n  case int(real=x): pass", "match is not allowed"),
    ("def f(x=[]): pass", "a default other than"),
    ("def f(): return f()", "f leads back to itself"),
    ("state.life = 99", "setting an attribute"),
    ("state.hand_names().append('a')", "cannot be changed"),
    ("x = state.hand_names(); x.pop()", "'x' cannot be changed"),
    ("x = []; x = state.hand_names(); x[0] = 'a'", "'x' cannot be changed"),
    ("x = []; [x.pop() for x in [state.hand_names()]]", "'x' cannot be changed"),
    ("x = [state.hand_names()]; x[0].pop()", "cannot be changed"),
    ("x = []; f = x.append", "append is a method"),
    ("list = state.hand_names", "'list' is taken"),
    ("x = state.land_in_play()", "state has no 'land_in_play'; did you mean 'lands_in_play'?"),
    ("x = lands_in_play()", "did you mean state.lands_in_play?"),
    ("x = state.lands_in_play >= 4", "lands_in_play is a method: call it"),
    ("x = state.life() > 3", "life is an attribute"),
    ("x = state.count_on_battlefield(lambda c: c.is_land())", "is_land is an attribute"),
    ("x = state.count_on_battlefield(lambda c: c.island)", "did you mean 'is_land'?"),
    ("x = state.lands_in_play(4)", "too many positional arguments"),
    ("x = state.has_permanent_named()", "missing a required argument: 'name'"),
    ("x = state.cast_on('Opt', maxturn=4)", "did you mean 'max_turn'?"),
    ("x = state.cast_on(4)", "name must be a text"),
    ("x = state.cast_on('Opt', '4')", "turn must be a whole number"),
    ("x = state.count_events('casts')", "did you mean 'cast'?"),
    ("x = state.each_turn(lambda: True)", "pred must be a function of one argument"),
    ("x = state.each_turn(state.lands_entered_on)", "write lambda t:"),
    ("x = (", "was never closed"),
    ("break", "'break' outside loop"),
    ("x = " + "-" * 100 + "1", "nested more than"),
]


@pytest.mark.parametrize(("statement", "reason"), REFUSED)
def test_what_is_not_allowed_is_refused_with_its_line(statement, reason):
    with pytest.raises(InvalidCode) as refusal:
        compile_condition(function(f"pass\n{statement}\nreturn True"))
    assert reason in refusal.value.reason
    assert refusal.value.line == 3


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("", "there is no `def check"),
        ("def other(state):\n    return True", "there is no `def check"),
        ("def check(game):\n    return True", "one parameter"),
        ("def check(state):\n    state.life > 3", "returns nothing"),
        ("def check(state):\n    return check(state)", "check cannot be called"),
        ("@len\ndef check(state):\n    return True", "a decorator"),
        ("while True: pass\n" + function("return True"), "only functions and literal constants"),
        ("BIG = [0] * 99\n" + function("return True"), "only functions and literal constants"),
        ("SEEN = []\n" + function("SEEN.append(1)\nreturn SEEN"), "cannot be changed"),
        ("SEEN = []\ndef f(x=SEEN): pass\n" + function("return True"), "a default"),
        ("(" * 300 + "1" + ")" * 300, "nested"),
        ("1" + "+1" * 4000, "nested"),
        ("1" + " " * 10_000, "longer than"),
        ("'\0'", "null bytes"),
        ("'\ud800'", "cannot be read"),
    ],
)
def test_a_program_has_one_shape(code, reason):
    with pytest.raises(InvalidCode) as refusal:
        compile_condition(code)
    assert reason in refusal.value.reason


def test_annotations_are_never_run():
    assert run("def check(state: 1 / 0) -> [].__class__.missing:\n    return True")


DOUBLED = "x = y = ()\nfor _ in range(99): x, y = (x, x), (y, y)\n"
RUNAWAYS = [
    ("while True: pass", "steps"),
    ("x = [1]\nfor n in x: x.append(n)", "steps|memory"),
    ("x = range(9999)\nx = any(0 for a in x for b in x for c in x)", "steps"),
    ("x = range(9999)\nwhile True: x[:]", "steps"),
    ("x = range(9999)\nwhile True: -1 in x", "steps"),
    ("x = []\nwhile True: x = [x, [0] * 9000]", "steps"),
    ("x = lambda f: f(f)\nx(x)", "calls itself"),
    ("x = lambda f: sorted([f], key=f)\nx(x)", "calls itself"),
    ("x = lambda f, n: n and f(f, n - 1) + f(f, n - 1)\nx(x, 99)", "steps"),
    ("x = [[0 for a in range(999) for b in range(999)] for n in state.hand_names()]", "steps"),
    ("x = sum(range(10 ** 12))", "memory"),
    ("x = [0] * 10 ** 12", "memory"),
    ("x = 10 ** 12 * 'a'", "memory"),
    ("x = 9 ** 9 ** 9", "number"),
    ("x = round(1, -10 ** 9)", "number"),
    ("x = int('9' * 99)", "number"),
    ("x = 2\nwhile True: x *= x", "number"),
    ("x = 'a'\nwhile True: x += x", "memory"),
    ("x = [1]\nwhile True: x.extend(x)", "memory"),
    ("x = 'a' * 9999\nx = x.replace('a', x)", "memory"),
    ("x = 'a' * 9999\nx = x.join(x)", "memory"),
    ("x = []\nx.append(x)\ny = x == x", "nests"),
    *(
        (DOUBLED + use, "nests")
        for use in (
            *(
                "x == y",
                "x in [y]",
                "x in {1}",
                "{x}",
                "{x: 1}",
                "{}[x]",
                "{n for n in [x]}",
                "[x].count(y)",
            ),
            *("sorted([1, 2], key=lambda n: x)", "max(x, y)", "set([x])", "d = {}; d[x] += 1"),
        )
    ),
]


@pytest.mark.parametrize(("body", "reason"), RUNAWAYS)
def test_what_runs_away_is_stopped(body, reason, monkeypatch):
    monkeypatch.setattr(meter, "MAX_SECONDS", 600)  # Each must be stopped by what is counted.
    with pytest.raises(LimitExceeded, match=reason) as stop:
        run(function(f"{body}\nreturn True"))
    assert isinstance(stop.value, apnap.InvalidInput)
    assert 2 <= stop.value.line <= body.count("\n") + 2


@pytest.mark.parametrize("item", ["'\U0001f0cf' * 9000", "state.events_matching()"])
def test_all_the_memory_of_a_call_is_bounded(item):
    condition = compile_condition(f"[{item} for _ in range(9000)]")
    state = Position()
    state.events_matching = lambda: [{"turn": 1} for _ in range(500)]
    tracemalloc.start()
    try:
        with pytest.raises(LimitExceeded):
            condition(state)
        assert tracemalloc.get_traced_memory()[1] < 64 << 20
    finally:
        tracemalloc.stop()


def test_slow_questions_meet_a_limit_on_time(monkeypatch):
    monkeypatch.setattr(meter, "MAX_SECONDS", -1)
    with pytest.raises(LimitExceeded, match="seconds"):
        run("all(state.lands_in_play() for _ in range(999))")


def test_a_long_chain_of_lazy_values_cannot_overflow_the_stack():
    chain = "x = []\nfor _ in range(9999):\n    x = zip(map(abs, (n for n in x)))\nreturn not x"
    assert run(function(chain))


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("state.hand_names()[9]", "IndexError: list index out of range"),
        ("state.count_on_battlefield(lambda c: c.cmc / 0)", "ZeroDivisionError: division by zero"),
        ("state.events_matching()[0]['x']", "KeyError: 'x'"),
        ("'%999999999d' % 1", "TypeError: % does not format text here"),
        ("str(state)", "TypeError: str takes a number or text"),
        ("sum([[1]], [])", "TypeError: sum adds only numbers"),
        ("dict.keys({})", "TypeError: partial has no method keys"),
    ],
)
def test_an_exception_surfaces_with_its_line(expression, message):
    with pytest.raises(ConditionError) as failure:
        run(function(f"pass\nreturn {expression}"))
    assert str(failure.value) == f"line 3: {message}"
    assert not isinstance(failure.value, apnap.InvalidInput)
    assert str(pickle.loads(pickle.dumps(failure.value))) == str(failure.value)


PIECES = st.recursive(
    st.sampled_from(["0", "3", "-2", "1.5", "'ab'", "state.turn", "state.hand_names()", "None"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            [
                *("({} + {})", "({} - {})", "({} * {})", "({} // {})", "({} < {})", "({} == {})"),
                *("({} in {})", "({} and {})", "[{}, {}]", "({}, {})[1]", "max({}, {})"),
                *("[{} for _ in [{}]]", "len([{}] + [{}])", "any(n == {} for n in [{}])"),
            ]
        ),
        inner,
        inner,
    ),
    max_leaves=5,
)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(PIECES)
def test_metering_changes_no_value(expression):
    try:
        expected = eval(expression, {"state": Position()})
    except (TypeError, ZeroDivisionError) as error:
        with pytest.raises(ConditionError, match=type(error).__name__):
            run(expression)
    else:
        assert run(f"{expression} == {expected!r}")
