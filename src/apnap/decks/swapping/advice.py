"""From a deck and the cards that it loses to the best substitutes, read and then played."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from apnap.agents.squad import Squad
from apnap.api.cards import listed_tokens
from apnap.api.deck import Deck
from apnap.api.listed_cards import card_named, spelled
from apnap.api.origins import number_within, whole_number
from apnap.core.errors import InvalidInput
from apnap.core.spelling import did_you_mean, quoted
from apnap.core.stopping import Stop
from apnap.decks.facts import facts_of
from apnap.decks.legality.check import every_name
from apnap.decks.legality.lists import NO_LIST, format_list
from apnap.decks.swapping import changes, report
from apnap.decks.swapping.arena import TURN_LIMIT
from apnap.decks.swapping.field import playable
from apnap.decks.swapping.fragments import fragments_of
from apnap.decks.swapping.playing import Playoff
from apnap.decks.swapping.pool import Pool, likeliest_list
from apnap.decks.swapping.progress import Progress
from apnap.decks.swapping.ranking import Ranking, rank
from apnap.decks.swapping.setting import Setting
from apnap.decks.swapping.shelf import Shelf

GAMES = 1_200
MOST_GAMES = 1_000_000
CANDIDATES = 12
MOST_CANDIDATES = 100
_FLAGGED_SHOWN = 10


def suggest_swaps(
    deck: Deck,
    ban: Iterable[str] = (),
    *,
    format: str | None = None,  # noqa: A002
    lists: str = "auto",
    catalog: str | None = None,
    allow_unknown: bool = False,
    field: Sequence[Deck] | None = None,
    pilot: str = "heuristic",
    games: int = GAMES,
    candidates: int = CANDIDATES,
    seed: int = 0,
    workers: int = 1,
    progress: Callable[[Progress], None] = lambda progress: None,
    stop: Stop | None = None,
) -> dict[str, Any]:
    """Substitutes for each card in `ban`, or with none for each unsupported one, as JSON data.

    With no `games`, they are ranked by role alone. An exception in `progress` ends the work.
    Once a `stop` has come, the cards that are left have no games.
    """
    games = number_within(games, "games", 0, MOST_GAMES)
    candidates = number_within(candidates, "candidates", 1, MOST_CANDIDATES)
    if not deck.main:
        raise InvalidInput(f"{deck.name or 'the deck'}: has no main deck to judge a substitute by")
    if tokens := sorted(listed_tokens(deck.cards).intersection(every_name(deck))):
        raise InvalidInput(f"tokens are no cards: take {', '.join(tokens)} out of the deck")
    Squad([pilot], deck.cards)  # A wrong name is told at once.
    rivals, left_out = playable(field, deck) if field is not None else (None, {})
    unsupported = deck.unsupported()
    asked = _named(deck, [ban] if isinstance(ban, str) else ban) or list(unsupported)
    if format is None:
        listing = likeliest_list(deck, set(asked), lists, catalog)
    else:
        listing = format_list(deck.cards, format, lists, catalog)

    shelf = Shelf(deck.cards)
    roles = {name: shelf.role(name) for name in (*deck.commanders, *deck.main, *asked)}
    gone = dict.fromkeys((*asked, *(unsupported if games else ())))
    pool = Pool(deck, Setting(deck, roles), listing, gone.keys(), allow_unknown)

    def ranked(name: str) -> Ranking:
        def advance(done: int, total: int) -> None:
            progress(Progress(name, "reading", done, total))

        return rank(facts_of(deck.cards, name), roles[name], pool, shelf, candidates, advance)

    rankings = {name: ranked(name) for name in gone}
    playoff = Playoff(pool, rankings, rivals, pilot, games, whole_number(seed, "seed"), workers)
    swaps = [
        report.role_data(facts_of(deck.cards, name), roles[name])
        | _read(name, pool, rankings[name])
        for name in asked
    ]
    if games:
        playoff.play_each(swaps, progress, stop)
    return {
        "name": deck.name,
        "format": None if listing.source == NO_LIST else listing.format,
        "format_was_given": format is not None,
        "list": listing.to_dict(),
        "agent": pilot,
        "seed": playoff.seed,
        "field_left_out": left_out,
        "thresholds": {
            "confidence": changes.CONFIDENCE,
            "intact_above": changes.INTACT_ABOVE,
            "broken_below": changes.BROKEN_BELOW,
            "turn_limit": TURN_LIMIT,
        },
        "swaps": swaps,
    }


def _named(deck: Deck, ban: Iterable[str]) -> list[str]:
    held = [*deck.commanders, *deck.main, *deck.sideboard]
    names = []
    for given in ban:
        if card_named(given, deck.cards) is None and (hint := did_you_mean(given, held)):
            raise InvalidInput(f"the deck has no card named {quoted(given)}{hint}")
        if (name := spelled(given, deck.cards)) not in held:
            raise InvalidInput(f"the deck has no {name}{did_you_mean(name, held)}")
        names.append(name)
    return list(dict.fromkeys(names))


def _read(name: str, pool: Pool, ranking: Ranking) -> dict[str, Any]:
    """All that is known of a swap before any game."""
    cards = pool.deck.cards
    facts, missing, notes = facts_of(cards, name), cards.missing(name), []
    if missing:
        _, read, lines = fragments_of(cards, facts)
        notes.append(
            f"It is not supported, so its role is an outline, from its printed facts and from"
            f" what translates of {read} of the {lines} abilities in its script."
        )
    if not ranking.knows_role:
        notes.append("Nothing that it does could be read, so these only share its type and cost.")
    if pool.ignores_limits(facts):
        notes.append(f"The deck has {pool.copies(name)} copies, so limits on copies are ignored.")
    if not ranking.candidates:
        notes.append("No legal, castable and supported card fills this role.")
    substitutes = [report.candidate_data(candidate) for candidate in ranking.candidates]
    for substitute in substitutes:
        substitute["from_sideboard"] = pool.taken_from_sideboard(name, substitute["cards"])
    return {
        "copies": pool.copies(name),
        "unsupported": missing,
        "cards_read": ranking.looked_at,
        "substitutes": substitutes,
        "dropped": [],
        "flagged": [report.flagged_data(each) for each in ranking.flagged[:_FLAGGED_SHOWN]],
        "baseline": None,
        "notes": notes,
    }
