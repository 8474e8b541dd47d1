"""English to code by a language model, whose code is checked like any other."""

import inspect
import json
import re
from typing import Any

from apnap.core.spelling import quoted
from apnap.goldfish import state
from apnap.goldfish.conditions import InvalidCode, as_function, compile_condition, library
from apnap.goldfish.conditions.surface import CARD_ATTRIBUTES, CHOICES, STATE_METHODS, STATE_NAMES
from apnap.goldfish.deadline import Deadline
from apnap.goldfish.english import offline
from apnap.goldfish.english.doubts import doubts_about
from apnap.goldfish.english.meaning import CONFIDENCES, LOW, Note, NotUnderstood, Translation
from apnap.goldfish.english.models import Model
from apnap.goldfish.english.names import DeckNames
from apnap.goldfish.english.timing import NO_DEADLINE

_ATTEMPTS = 2
_MOST_NOTES = 10
_LONGEST_NOTE = 300
_INSTRUCTIONS = """\
You turn a sentence about a solitaire game of Magic: The Gathering into a Python condition. It is
checked on entering each phase and after each action, until a deadline, and once true stays true.

Answer with one JSON object, and nothing else:
{{"code": "def check(state):\\n    return ...", "confidence": "high", "notes": [], "when": "..."}}

- confidence is high, medium or low. Put each ambiguity or guess in notes, and lower it.
- Use every part of the sentence. If the API cannot say some part, leave code empty and say why.
- when is the deadline, needed only if none is given: "by turn 4", "on turn 3", "before combat of
  turn 4" or "at the end of main phase 1 of turn 3". Leave it empty if the sentence has none.
- Prefer a single return of and/or/not over direct calls with literal arguments.
- A bare count means at least that many. Spell names exactly as the deck does.
- No imports, try, classes, f-strings, recursion or getattr. Built-ins: {functions}.

{conventions}

{api}

A card has: {card}. colors is like ["R"].
Event kinds: {kinds}. via_kind: {via_kinds}.
"""


def translate_by_model(
    text: str, names: DeckNames, deadline: Deadline | None, event_turn: int | None, model: Model
) -> Translation:
    """A model whose answer is refused is told why, and asked once more.

    Raises NotUnderstood if it gives no valid code, and WebError if it cannot be asked.
    """
    messages = [{"role": "user", "content": _question(text, names, deadline, event_turn)}]
    for _ in range(_ATTEMPTS):
        said = model.answer(_instructions(), messages)
        try:
            return _understood(said, names, deadline)
        except _BadAnswer as error:
            fault = str(error)
        messages += [
            {"role": "assistant", "content": said.strip() or "(nothing)"},
            {"role": "user", "content": f"That is refused: {fault}. Answer again, in full."},
        ]
    raise NotUnderstood(f"{model} gave no valid code: {fault}")


class _BadAnswer(Exception):
    pass


def _instructions() -> str:
    return _INSTRUCTIONS.format(
        functions=", ".join(sorted(library.FUNCTION_NAMES)),
        conventions=(state.__doc__ or "").partition("\n\n")[2].strip(),
        api="\n".join(map(_described, sorted(STATE_NAMES))),
        card=", ".join(sorted(CARD_ATTRIBUTES)),
        kinds=", ".join(CHOICES["kind"]),
        via_kinds=", ".join(CHOICES["via_kind"]),
    )


def _described(name: str) -> str:
    member = getattr(state.State, name)
    shape = ""
    if name in STATE_METHODS:
        parameters = STATE_METHODS[name].parameters.values()
        given = ", ".join(str(each.replace(annotation=each.empty)) for each in parameters)
        result = inspect.formatannotation(inspect.signature(member).return_annotation)
        shape = f"({given}) -> {result.replace(f'{state.__name__}.', '')}"
    meaning = " ".join((inspect.getdoc(member) or "").split())
    return f"state.{name}{shape}  # {meaning}" if meaning else f"state.{name}{shape}"


def _question(text: str, names: DeckNames, deadline: Deadline | None, turn: int | None) -> str:
    cards = [
        f"{' // '.join(facts.faces)}: {' '.join((*facts.types, *facts.subtypes))}"
        + (" (commander)" if name in names.commanders else "")
        for name, facts in names.facts.items()
    ]
    when = f"Deadline: {deadline or 'none is given'}"
    if turn is not None:
        when += f"; an event with no time of its own is one of turn {turn}"
    return "\n".join(["The deck:", *cards, "", when, f"Sentence: {text}"])


def _understood(said: str, names: DeckNames, deadline: Deadline | None) -> Translation:
    answer = _object_in(said)
    code, confidence, told = answer["code"], answer.get("confidence"), answer.get("notes") or []
    if not isinstance(code, str) or confidence not in CONFIDENCES:
        raise _BadAnswer("code must be a string, and confidence high, medium or low")
    texts = [_one_line(each) for each in (told if isinstance(told, list) else [told])[:_MOST_NOTES]]
    if not code.strip():
        raise NotUnderstood(f"the model wrote no code: {'; '.join(texts) or 'it gave no reason'}")
    try:
        compile_condition(code := as_function(code))
    except InvalidCode as error:
        raise _BadAnswer(str(error)) from None
    level = CONFIDENCES.index(confidence)
    if level and not texts:
        texts = ["the model gave no reason for its doubt"]
    notes = [Note(text, level) for text in texts] + doubts_about(code, names)
    if not re.search(r"\bstate\s*\.", code):
        notes.append(Note("the code asks nothing of the state", LOW))
    return Translation(deadline or _deadline_in(answer), code, tuple(notes))


def _deadline_in(answer: dict[str, Any]) -> Deadline:
    when = str(answer.get("when") or "")
    if not when:
        raise NotUnderstood(NO_DEADLINE)
    if deadline := offline.deadline_meant(when):
        return deadline
    raise _BadAnswer(f"{quoted(when)} is not a deadline")


def _object_in(said: str) -> dict[str, Any]:
    """Models wrap it in fences and words, and some think aloud first."""
    said = said.rpartition("</think>")[2]
    for brace in list(re.finditer(r'\{\s*"', said))[:20]:
        try:
            found, _ = json.JSONDecoder(strict=False).raw_decode(said, brace.start())
        except (ValueError, RecursionError):
            continue
        if "code" in found:
            return dict(found)
    raise _BadAnswer("the answer holds no JSON object with code")


def _one_line(note: object) -> str:
    """What a model says is shown in a terminal, so it has no control characters."""
    text = " ".join(str(note).split())[:_LONGEST_NOTE]
    return "".join(letter for letter in text if letter.isprintable())
