"""Settling what a list leaves unsaid: its sideboard, its commanders and its companion."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from apnap.formats.decklists.listing import Line, Listing, Zone

_LIMITED, _CONSTRUCTED, _COMMANDER = 40, 60, 100  # CR 100.2, 903.5a
_FULL_SIDEBOARD = 15  # CR 100.4a
_NEARLY_COMMANDER = range(90, _COMMANDER)

NameTest = Callable[[str], bool]


def placed(listing: Listing, can_lead: NameTest, has_companion: NameTest) -> Listing:
    """The list with each card in its true zone. Names must be spelled alike throughout."""
    if listing.is_exact:
        return listing
    lines, notes = _companions_once(listing.lines), list(listing.notes)
    if not any(line.zone == Zone.COMMANDERS for line in lines):
        leaders = _commanders(lines, listing.blanks_divide, can_lead, has_companion)
        lines = _moved(lines, leaders, Zone.COMMANDERS)
    if listing.blanks_divide:
        sideboard, is_sure = _below_blank(lines)
        lines = _companions_once(_moved(lines, sideboard, Zone.SIDEBOARD))
        if not is_sure:
            notes.append(
                f"{sideboard[0].where}: the {_size(sideboard)} cards below the blank line are read"
                " as the sideboard; a line that says Sideboard, or no blank line, would settle it"
            )
    return replace(listing, lines=lines, notes=notes)


def is_plain_sideboard(main: int, below: int) -> bool:
    """Whether that many cards below a blank line can only be a sideboard."""
    return main >= _CONSTRUCTED and below <= _FULL_SIDEBOARD and main + below != _COMMANDER


def _companions_once(lines: Sequence[Line]) -> list[Line]:
    """Arena lists a companion under its own heading, and again in the sideboard."""
    named = {line.name for line in lines if line.is_companion}
    again = named & {each.name for each in _in(lines, Zone.SIDEBOARD) if not each.is_companion}
    return [
        replace(line, is_companion=True)
        if line.zone == Zone.SIDEBOARD and line.name in again
        else line
        for line in lines
        if not (line.is_companion and line.name in again)
    ]


def _commanders(
    lines: Sequence[Line], blanks_divide: bool, can_lead: NameTest, has_companion: NameTest
) -> list[Line]:
    """One or two legends, set apart from a main deck that they bring to about 100 cards."""

    def are_legends(group: Sequence[Line]) -> bool:
        return 0 < len(group) == _size(group) <= 2 and all(can_lead(each.name) for each in group)

    def fill(main: int, group: Sequence[Line]) -> bool:
        return main + _size(group) == _COMMANDER and are_legends(group)

    blocks = _blocks(_in(lines, Zone.MAIN))
    main = sum(map(_size, blocks))
    slot = [line for line in _in(lines, Zone.SIDEBOARD) if not line.is_companion]
    if len(blocks) > 1:
        for edge in (blocks[0], blocks[-1]):
            if fill(main - _size(edge), edge):
                return edge
        if blanks_divide and not slot:
            main, slot = _size(blocks[0]), [line for block in blocks[1:] for line in block]
    if not slot or main not in _NEARLY_COMMANDER:
        return []
    if fill(main, last := _blocks(slot)[-1]):
        return last
    if main + _size(slot) > _COMMANDER:
        slot = [line for line in slot if not has_companion(line.name)]
    return slot if are_legends(slot) else []


def _below_blank(lines: Sequence[Line]) -> tuple[list[Line], bool]:
    """The lines that a blank line makes the sideboard, and whether that is beyond doubt."""
    blocks = _blocks(_in(lines, Zone.MAIN))
    total = sum(map(_size, blocks))
    above = _size(_in(lines, Zone.COMMANDERS))
    if above + total in (_LIMITED, _CONSTRUCTED, _COMMANDER):
        return [], True  # A whole deck, in groups.
    total += above
    for index, block in enumerate(blocks[:-1], start=1):
        above += _size(block)
        below = total - above
        is_only_blank = len(blocks) == 2
        is_plain = is_plain_sideboard(above, below)
        if is_plain or (is_only_blank and (above >= _LIMITED or below <= _FULL_SIDEBOARD)):
            is_sure = below == _FULL_SIDEBOARD or (is_only_blank and (is_plain or total < _LIMITED))
            return [line for rest in blocks[index:] for line in rest], is_sure
    return [], True


def _blocks(lines: Sequence[Line]) -> list[list[Line]]:
    """The groups between blank lines. In a double-spaced list, it takes more than one."""
    gaps = [after.block - before.block for before, after in pairwise(lines)]
    spacing = max(min(gaps), 0) if len(gaps) > 2 else 0
    numbered = groupby(enumerate(lines), lambda each: each[1].block - each[0] * spacing)
    return [[line for _, line in group] for _, group in numbered]


def _moved(lines: Sequence[Line], some: Iterable[Line], zone: Zone) -> list[Line]:
    chosen = set(map(id, some))
    return [replace(line, zone=zone) if id(line) in chosen else line for line in lines]


def _in(lines: Iterable[Line], zone: Zone) -> list[Line]:
    return [line for line in lines if line.zone == zone]


def _size(lines: Iterable[Line]) -> int:
    return sum(line.count for line in lines)
