"""Decks: keeping, changing, checking and building them."""

import threading
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from apnap.decks import links
from apnap.decks.swapping import advice
from apnap.formats.dck import MAX_CARDS
from apnap.formats.decklists.forms import FORMS, form_for
from apnap.server.envelope import Answer, Asked, Data, answer
from apnap.server.errors import NotFound
from apnap.server.routes.files import TAKES_A_FILE, Source, Upload, download
from apnap.server.routes.runs import verdict_of
from apnap.server.shapes import decks as shapes
from apnap.server.shapes.common import Name, Run, Seed
from apnap.server.store import Item
from apnap.server.work import decks
from apnap.server.workbench import Bench

router = APIRouter(tags=["decks"])

Saved = Answer[shapes.SavedDeck]
Names = Annotated[list[Name], Field(max_length=100)]

_following_a_link = threading.Lock()  # so that the pause between requests to a site holds


class NewDeck(Asked):
    name: Name | None = None
    copy_of: Name | None = None


class Link(Asked):
    link: Annotated[str, Field(max_length=2000)]


class Recipe(Asked):
    colors: Name | None = None
    format: Name | None = None
    sets: Names = []
    include: Names = []
    seed: Seed | None = None


class Change(Asked):
    zone: shapes.Zone
    card: Name
    more: Annotated[int, Field(ge=-MAX_CARDS, le=MAX_CARDS)]


class Changes(Asked):
    name: Name | None = None
    changes: Annotated[list[Change], Field(max_length=1000)] = []


class Ban(Asked):
    """With no `cards`, each unsupported one is replaced."""

    cards: Names = []
    format: Name | None = None
    games: Annotated[int, Field(ge=0, le=advice.MOST_GAMES)] = advice.GAMES
    seed: Seed = 0


def _summary(item: Item) -> Data:
    return item.summary | {"id": str(item.id), "is_starter": False}


def _added(bench: Bench, draft: decks.Draft) -> Data:
    item = bench.store.add("deck", draft.summary, draft.parts)
    return answer(_summary(item) | {"notes": draft.notes})


def _replaced(bench: Bench, item: Item, draft: decks.Draft) -> Data:
    item = bench.store.change(item, draft.summary, draft.parts)
    return answer(_summary(item) | {"notes": draft.notes})


@router.get("/decks", response_model=Answer[shapes.Decks])
def list_decks(bench: Bench) -> Data:
    starters = [each | {"is_starter": True} for each in bench.starters]
    return answer({"decks": [*map(_summary, bench.store.all("deck")), *starters]})


@router.post("/decks", response_model=Saved)
def new_deck(bench: Bench, asked: NewDeck) -> Data:
    """An empty deck, or a copy of one."""
    if asked.copy_of is None:
        return _added(bench, bench.desk(decks.copy, decks.Filed("", b""), asked.name or ""))
    return _added(bench, bench.desk(decks.copy, bench.deck(asked.copy_of), asked.name))


@router.post("/decks/files", response_model=Saved, openapi_extra=TAKES_A_FILE)
def upload_deck(bench: Bench, content: Upload, source: Source) -> Data:
    """The body is a list in any form. `name` is its file's."""
    return _added(bench, bench.desk(decks.read, content, source))


@router.post("/decks/links", response_model=Saved)
def follow_link(bench: Bench, asked: Link) -> Data:
    with _following_a_link:
        found = links.download_deck(asked.link.strip())
    return _added(bench, bench.desk(decks.read, found.text.encode(), asked.link, found.name))


@router.post("/decks/random", response_model=Saved)
def random_deck(bench: Bench, asked: Recipe) -> Data:
    recipe = asked.colors, asked.format, asked.sets, asked.include, asked.seed
    return _added(bench, bench.desk(decks.random, *recipe))


@router.get("/decks/{deck}", response_model=Answer[shapes.Deck])
def show_deck(bench: Bench, deck: str) -> Data:
    filed = bench.deck(deck)
    head = {"id": deck, "is_starter": filed.file is None}
    return answer(head | bench.desk(decks.contents, filed))


@router.patch("/decks/{deck}", response_model=Saved)
def change_deck(bench: Bench, deck: str, asked: Changes) -> Data:
    item = bench.stored_deck(deck)
    changes = [(each.zone, each.card, each.more) for each in asked.changes]
    return _replaced(bench, item, bench.desk(decks.changed, bench.filed(item), asked.name, changes))


@router.put("/decks/{deck}/file", response_model=Saved, openapi_extra=TAKES_A_FILE)
def rewrite_deck(bench: Bench, deck: str, content: Upload) -> Data:
    item = bench.stored_deck(deck)
    draft = bench.desk(decks.read, content, "the list", item.summary["name"])
    return _replaced(bench, item, draft)


@router.get("/decks/{deck}/file", response_class=Response)
def download_deck(bench: Bench, deck: str) -> Response:
    """Its deck JSON as it is stored, which needs none of its cards to be known."""
    filed = bench.filed(bench.stored_deck(deck))
    return download(filed.file or b"", filed.name, ".json")


@router.delete("/decks/{deck}", response_model=Answer[Data])
def delete_deck(bench: Bench, deck: str) -> Data:
    bench.store.remove(bench.stored_deck(deck))
    return answer()


@router.get("/decks/{deck}/text", response_model=Answer[shapes.DeckText])
def write_deck(bench: Bench, deck: str, form: Name = "text") -> Data:
    form, source = form_for(None, form), None
    with suppress(NotFound):
        source = bench.store.part(bench.stored_deck(deck), "source")
    written = bench.desk(decks.written, bench.deck(deck), source, form)
    return answer(written | {"suffix": FORMS[form].suffix})


@router.get("/decks/{deck}/check", response_model=Answer[shapes.DeckCheck])
def check_deck(bench: Bench, deck: str) -> Data:
    """The verdict of `apnap deck check`."""
    return bench.desk(decks.check, bench.deck(deck))


@router.get("/decks/{deck}/statistics", response_model=Answer[shapes.DeckStatistics])
def deck_statistics(bench: Bench, deck: str) -> Data:
    """The verdict of `apnap deck stats`."""
    return bench.desk(decks.statistics, bench.deck(deck))


@router.post("/decks/{deck}/swaps", response_model=Answer[Run])
def start_swaps(bench: Bench, deck: str, asked: Ban) -> Data:
    title = f"Swaps for {', '.join(asked.cards) or 'the unsupported cards'}"
    options = {"ban": asked.cards, **asked.model_dump(exclude={"cards"})}
    return bench.start("swap", title, {"deck": deck}, decks.swap, filed=bench.deck(deck), **options)


@router.get("/swaps/{run}", response_model=Answer[shapes.Swaps])
def show_swaps(bench: Bench, run: int) -> Response:
    """The verdict of `apnap deck swap`."""
    return verdict_of(bench, run, "swap")
