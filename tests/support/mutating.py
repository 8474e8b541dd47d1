"""Seeded damage to a file's bytes, to its lines and words, or to the structure of its JSON."""

import copy
import json
import re

NUMBERS = (0, 1, -1, 2, 7, 63, 64, 255, 10**5, 2**31 - 1, 2**31, -(2**31), 2**63, 10**30, 0.5)
TEXTS = ("", " ", "\0", "\n", "\ud800", "é²", "٣", "[red]{0}%s", "../x", "0#0", "x" * 300)
WORDS = (*map(str, NUMBERS), "9" * 5000, "1e999", "²", "٣", "X", "p9", "", *"|;:=,()[]{}\"'@#$*-\\")
_WORD = re.compile(r"\d+|\w+|[^\w\s]")


def of_bytes(data, rng):
    at, size = rng.randrange(len(data)), rng.choice((1, 1, 2, 8, 100))
    middle = rng.choice((b"", rng.randbytes(size), bytes(size), data[at : at + size] * 2, None))
    return data[:at] if middle is None else data[:at] + middle + data[at + size :]


def of_text(data, rng):
    text = data.decode(errors="replace")
    if rng.random() < 0.25:
        lines = text.split("\n")
        at = rng.randrange(len(lines))
        lines[at : at + rng.randrange(2)] = rng.choices(lines, k=rng.randrange(3))
        return "\n".join(lines).encode()
    words = list(_WORD.finditer(text))
    numbers = [word for word in words if word[0].isdigit()]
    old = rng.choice(numbers if numbers and rng.random() < 0.3 else words)
    new = rng.choice(WORDS) if rng.random() < 0.6 else rng.choice(words)[0]
    return (text[: old.start()] + new + text[old.end() :]).encode()


def places_in(value):
    """Each container with each of its keys."""
    if isinstance(value, (dict, list)):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


def of_structure(document, rng):
    """Changes `document`. Most changes keep a value's type, so as to get past the first checks."""
    places = list(places_in(document))
    holder, key = rng.choice(places)
    kind, roll = type(holder[key]), rng.random()
    if roll < 0.15:
        del holder[key]
    elif roll < 0.3:
        holder[key] = rng.choice((None, True, [], {}, [[]], [None], *NUMBERS[:3], *TEXTS[:2]))
    elif roll < 0.6 and kind in (int, str):
        holder[key] = rng.choice(NUMBERS if kind is int else TEXTS)
    else:
        other, its_key = rng.choice([each for each in places if type(each[0][each[1]]) is kind])
        value = copy.deepcopy(other[its_key])
        if roll < 0.85:
            holder[key] = value
        elif isinstance(holder, list):
            holder.insert(key, value)
        else:
            holder[str(its_key)] = value
    return document


def swollen(data, rng, size):
    """With a character, a few words or a line repeated until they fill `size` bytes."""
    text, roll = data.decode(errors="replace"), rng.random()
    words = list(_WORD.finditer(text))
    first = rng.randrange(len(words))
    at = words[first].start()
    if roll < 0.4:
        piece = rng.choice("   \n\n\t1a([{<,|;")
    elif roll < 0.8:
        piece = text[at : words[min(first + rng.randrange(6), len(words) - 1)].end()] + " "
    else:
        at = text.rfind("\n", 0, at) + 1
        piece = text[at:].partition("\n")[0] + "\n"
    return (text[:at] + piece * (size // len(piece)) + text[at:]).encode()


def mutated(data, rng):
    roll = rng.random()
    if roll < 0.15:
        return of_bytes(data, rng)
    if roll > 0.3:
        try:
            document = json.loads(data)
        except ValueError:
            pass
        else:
            return json.dumps(of_structure(document, rng)).encode()
    return of_text(data, rng)
