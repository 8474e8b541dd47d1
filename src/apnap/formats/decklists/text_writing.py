"""Writing the lists that have a card on each line."""

from collections.abc import Callable, Iterable

from apnap.formats.decklists.listing import Line, Listing, Zone
from apnap.formats.decklists.placing import is_plain_sideboard

_CATEGORIES = {
    Zone.COMMANDERS: " [Commander{top}]",
    Zone.MAIN: "",
    Zone.SIDEBOARD: " [Sideboard]",
    Zone.MAYBEBOARD: " [Maybeboard{noDeck}{noPrice}]",
}


def text(listing: Listing) -> str:
    """Arena's headings, with the name as a comment, and the maybeboard."""
    maybe = _block("Maybeboard", map(_printed, listing.in_zone(Zone.MAYBEBOARD)))
    return _name_comment(listing) + _joined(*_boards(listing, _printed), maybe)


def arena(listing: Listing) -> str:
    def row(line: Line) -> str:
        return f"{line.count} {line.name}{_printing(line) if line.number else ''}"

    about = _block("About", [f"Name {listing.name}"] if listing.name else [])
    return _joined(about, *_boards(listing, row))


def mtgo(listing: Listing) -> str:
    """Commanders go last, in the sideboard."""

    def rows(zone: Zone) -> list[str]:
        return [f"{n} {name.replace(' // ', '/')}" for name, n in listing.counts(zone).items()]

    main, side = (sum(listing.counts(zone).values()) for zone in (Zone.MAIN, Zone.SIDEBOARD))
    is_plain = not rows(Zone.COMMANDERS) and is_plain_sideboard(main, side)
    return _joined(
        _block("", rows(Zone.MAIN)),
        _block("" if is_plain else "Sideboard", rows(Zone.SIDEBOARD)),
        _block("", rows(Zone.COMMANDERS)),
    )


def moxfield(listing: Listing) -> str:
    titles = {Zone.COMMANDERS: "COMMANDER:", Zone.MAIN: "", Zone.SIDEBOARD: "SIDEBOARD:"}
    return _joined(*(_block(t, map(_printed, listing.in_zone(z))) for z, t in titles.items()))


def archidekt(listing: Listing) -> str:
    return "".join(
        f"{line.count}x {line.name}{_printing(line, str.lower)}{_finish(line)}{category}\n"
        for zone, category in _CATEGORIES.items()
        for line in listing.in_zone(zone)
    )


def dec(listing: Listing) -> str:
    """Commanders go in the sideboard."""
    prefixes = {Zone.MAIN: "", Zone.SIDEBOARD: "SB: ", Zone.COMMANDERS: "SB: "}
    blocks = (
        _block("", (f"{prefix}{count} {name}" for name, count in listing.counts(zone).items()))
        for zone, prefix in prefixes.items()
    )
    return _name_comment(listing) + _joined(*blocks)


def _boards(listing: Listing, row: Callable[[Line], str]) -> list[str]:
    """Arena lists a companion twice: under its own heading, and in the sideboard."""
    companions = [f"1 {line.name}" for line in listing.lines if line.is_companion]
    return [
        _block("Commander", map(row, listing.in_zone(Zone.COMMANDERS))),
        _block("Companion", companions[:1]),
        _block("Deck", map(row, listing.in_zone(Zone.MAIN))),
        _block("Sideboard", map(row, listing.in_zone(Zone.SIDEBOARD))),
    ]


def _printed(line: Line) -> str:
    return f"{line.count} {line.name}{_printing(line)}{_finish(line)}"


def _printing(line: Line, cased: Callable[[str], str] = str.upper) -> str:
    return f" ({cased(line.set_code)}) {line.number}".rstrip() if line.set_code else ""


def _finish(line: Line) -> str:
    return " *F*" if line.is_foil else ""


def _name_comment(listing: Listing) -> str:
    return f"// Name: {listing.name}\n" if listing.name else ""


def _block(heading: str, rows: Iterable[str]) -> str:
    body = "".join(f"{row}\n" for row in rows)
    return f"{heading}\n{body}" if heading and body else body


def _joined(*blocks: str) -> str:
    return "\n".join(filter(None, blocks))
