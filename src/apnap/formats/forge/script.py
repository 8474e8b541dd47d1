"""The syntax of a Forge card script: faces, lines and `Key$ value` parameters."""

from dataclasses import dataclass, field

_FACE_SEPARATOR = "ALTERNATE"
SPECIALIZED = "SPECIALIZE"  # begins a version of the card, and names its colour


@dataclass
class Face:
    """One face's lines in order, as (key, value), with its `SVar` lines set apart by name."""

    lines: list[tuple[str, str]] = field(default_factory=list)
    svars: dict[str, str] = field(default_factory=dict)

    def value(self, key: str) -> str | None:
        return next((value for name, value in self.lines if name == key), None)


def parse_script(text: str) -> list[Face]:
    """Never fails: a line that makes no sense is kept, for the translator to refuse by name."""
    faces = [Face()]
    for raw in text.split("\n"):
        line = raw.strip()
        if not line or line.startswith("#"):
            continue
        key, _, value = line.partition(":")
        if line == _FACE_SEPARATOR:
            faces.append(Face())
        elif key == SPECIALIZED:
            faces.append(Face([(key, value.strip())]))
        elif key == "SVar":
            name, _, body = value.partition(":")
            faces[-1].svars[name.strip()] = body.strip()
        else:
            faces[-1].lines.append((key, value.strip()))
    return faces


def parse_parameters(text: str) -> list[tuple[str, str]]:
    """`SP$ Draw | NumCards$ 2` as pairs, in order."""
    pairs = [part.partition("$") for part in text.split("|") if part.strip()]
    return [(key.strip(), value.strip()) for key, _, value in pairs]


def in_braces(mana: str) -> str:
    """`2 WU BP` as `{2}{W/U}{B/P}`."""
    symbols = (
        token if token.isdigit() else "/".join(sorted(token.replace("/", ""), key="P".__eq__))
        for token in mana.split()
    )
    return "".join(f"{{{symbol}}}" for symbol in symbols)
