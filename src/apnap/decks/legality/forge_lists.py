"""A format's list, from Forge's format file and its sets."""

from contextlib import suppress

from apnap.core.errors import InvalidInput
from apnap.decks.legality.formats import FORMATS, FormatList, Status
from apnap.decks.legality.printings import CardSet, card_sets
from apnap.formats.forge.format_files import FormatFile, find_format_file, read_format_file
from apnap.formats.forge.library import ForgeLibrary

# The kinds of set by which a format grows. The other formats take every kind.
_PREMIER = ("expansion", "core", "starter")
_GROWS_BY = {"standard": _PREMIER, "pioneer": _PREMIER, "modern": (*_PREMIER, "draft")}


def forge_list(library: ForgeLibrary, format_: str) -> FormatList | None:
    """None if Forge's folder has no file for the format."""
    path = find_format_file(library.res, format_.title())
    if path is None:
        return None
    file = read_format_file(path)
    sets = card_sets(library)
    newest, dated_by = _dating(library, file)
    known = [each for each in sets if newest is None or each.date <= newest.date]
    later = sets[len(known) :]

    printed = {name for each in known for name in (*each.ordinary(), *each.casual)}
    if file.rarities:  # The card data settles a rarity, however old the list is.
        printed.update(name for each in later for name in (*each.ordinary(), *each.casual))
    # A reprint in a later set may have brought an older card in.
    kinds = _GROWS_BY.get(format_)
    for each in later:
        if kinds is None or each.kind in kinds:
            printed.difference_update(each.ordinary(file.rarities))
    statuses = dict.fromkeys(printed, Status.NOT_LEGAL)

    for each in _listed(file, sets) if file.sets else _tournament_sets(library, known):
        statuses |= dict.fromkeys(each.ordinary(file.rarities), Status.LEGAL)
    for names, status in (
        (file.additional, Status.LEGAL),
        (file.restricted, Status.RESTRICTED),
        (file.banned, Status.BANNED),
    ):
        statuses |= dict.fromkeys(filter(None, map(library.find, names)), status)
    source = f"Forge's {path.relative_to(library.res).as_posix()}"
    return FormatList(format_, source, newest.date if newest else None, dated_by, statuses)


def _listed(file: FormatFile, sets: list[CardSet]) -> list[CardSet]:
    """Files still name some sets by an earlier code."""
    codes = {code.upper() for code in file.sets}
    former = codes - {each.code.upper() for each in sets}
    return [each for each in sets if each.code.upper() in codes or former & set(each.aliases)]


def _tournament_sets(library: ForgeLibrary, sets: list[CardSet]) -> list[CardSet]:
    """Forge does not mark replicas and the like, but Vintage's file leaves them out."""
    path = find_format_file(library.res, "Vintage")
    vintage = None if path is None else read_format_file(path)
    if vintage is None or not vintage.sets:
        return sets
    codes = {each.code for each in _listed(vintage, card_sets(library))}
    return [each for each in sets if each.code in codes]


def _newest(file: FormatFile, sets: list[CardSet]) -> CardSet | None:
    """Of sets that came out together, the premier one is the one that people know."""
    dated = [each for each in _listed(file, sets) if each.date]
    return max(dated, key=lambda each: (each.date, each.kind in _PREMIER), default=None)


def _dating(library: ForgeLibrary, file: FormatFile) -> tuple[CardSet | None, str]:
    """The last set that a file knew of. One that lists none goes by the oldest file beside it."""
    sets = card_sets(library)
    if file.sets:
        newest = _newest(file, sets)
        if newest is None:
            raise InvalidInput(f"{file.path}: none of its sets is in {library.res / 'editions'}")
        return newest, f"the release of {newest.code}, the newest set that it lists"
    beside = []
    for other in FORMATS:
        with suppress(InvalidInput):  # That file's fault is reported when it is asked for.
            path = find_format_file(library.res, other.title())
            if path and (newest := _newest(read_format_file(path), sets)):
                beside.append(newest)
    if not beside:
        return None, "it has no date and lists no sets"
    oldest = min(beside, key=lambda each: each.date)
    return oldest, (
        f"an estimate: it lists no sets, and the format files beside it all reach {oldest.code}"
    )
