"""The pool, and what this workbench has to offer."""

from functools import partial
from typing import Annotated, get_args

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from apnap.api.build import COMPILED
from apnap.core.version import version
from apnap.decks.catalog.lookup import Catalog
from apnap.decks.legality.formats import FORMATS
from apnap.formats.decklists.forms import FORMS
from apnap.server.envelope import Answer, Data, Shape, answer
from apnap.server.errors import Outdated
from apnap.server.shapes.common import Agent, Face
from apnap.server.work import cards
from apnap.server.workbench import Bench

router = APIRouter(tags=["cards"])

Words = Annotated[str, Query(max_length=200)]
ManaValue = Annotated[int | None, Query(ge=0, le=1_000_000)]


class About(Shape):
    version: str
    is_compiled: bool
    card_data: str
    has_forge: bool
    has_pictures: bool
    model: str | None
    agents: list[Agent]
    formats: list[str]
    forms: list[str]


class Found(Shape):
    cards: list[Face]
    has_more: bool
    nearest: list[str]


@router.get("/about", response_model=Answer[About])
def about(bench: Bench) -> Data:
    setting = bench.setting
    return answer(
        {
            "version": version(),
            "is_compiled": COMPILED,
            "card_data": setting.cards.revision,
            "has_forge": setting.cards.forge is not None,
            "has_pictures": Catalog.within(bench.store.database) is not None,
            "model": setting.model,
            "agents": get_args(Agent),
            "formats": FORMATS,
            "forms": list(FORMS),
        }
    )


@router.get("/cards", response_model=Answer[Found])
async def search_cards(
    bench: Bench,
    request: Request,
    name: Words = "",
    text: Words = "",
    colors: Annotated[str, Query(pattern="^[WUBRGC]{0,6}$")] = "",
    least_mana: ManaValue = None,
    most_mana: ManaValue = None,
    supported: bool = False,
) -> Data:
    """`text` is looked for in types and rules. A card has no colour but those in `colors`."""
    mana_value = range(least_mana or 0, 2**31 if most_mana is None else most_mana + 1)
    search = partial(bench.desk, cards.search, name, text, colors, mana_value, supported)
    # The first search reads every card, and one that is typed sends many. They wait here, so that
    # they leave the rest of the desk free.
    async with bench.searching:
        if await request.is_disconnected():
            raise Outdated("the search is no longer wanted")
        return answer(await run_in_threadpool(search))


@router.get("/cards/picture", response_class=Response)
async def picture(bench: Bench, name: Words) -> Response:
    async with bench.art_slots:  # A page of pictures must not take every thread.
        content, media_type = await run_in_threadpool(bench.art.picture, name)
    lasting = {"Cache-Control": "private, max-age=86400"}
    return Response(content, media_type=media_type, headers=lasting)
