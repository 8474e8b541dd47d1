"""Decks from links. A link costs one request, under an honest name, and a refusal is final."""

import os
import re
import time
from dataclasses import dataclass
from urllib.parse import urlsplit

from apnap.core import web
from apnap.core.errors import InvalidInput
from apnap.core.files import decode
from apnap.core.spelling import quoted

# Moxfield sends each card's prices and legalities: about 5 KB a card.
MAX_ANSWER_BYTES = 16 << 20
# Between two requests to one server. Archidekt allows about 40 a minute.
PAUSE_SECONDS = 1.5

_REFUSALS = (401, 403, 429, 451, 503)
_ABSENCES = (400, 404, 410)


@dataclass(frozen=True)
class Site:
    """`link` finds a deck's id in a path and query, and `export` is where `server` has that deck.

    A site that `wants_approval` allows only the clients to which it has given a User-Agent.
    """

    name: str
    domain: str
    link: str
    example: str
    server: str
    export: str
    accept: str = "application/json"
    wants_approval: bool = False

    def setting(self, name: str) -> str:
        return f"APNAP_{self.name.upper()}_{name}"


SITES = (
    Site(
        "Moxfield",
        "moxfield.com",
        r"^/decks/([A-Za-z0-9_-]{1,64})(?:[/?]|$)",
        "/decks/ID",
        "https://api2.moxfield.com",
        "/v3/decks/all/{}",
        wants_approval=True,
    ),
    Site(
        "Archidekt",
        "archidekt.com",
        r"^(?:/api)?/decks/([0-9]{1,12})(?:[/?]|$)",
        "/decks/NUMBER",
        "https://archidekt.com",
        "/api/decks/{}/",
    ),
    Site(
        "MTGTop8",
        "mtgtop8.com",
        r"[?&]d=([0-9]{1,12})(?:&|$)",
        "/event?e=NUMBER&d=NUMBER",
        "https://www.mtgtop8.com",
        "/mtgo?d={}",
        accept="text/plain",
    ),
)

_DOMAINS = "|".join(re.escape(site.domain) for site in SITES)
_LINK = re.compile(rf"https?://|(?:www\.)?(?:{_DOMAINS})/", re.IGNORECASE)
_EXPORT_INSTEAD = "export the deck on the site, and give apnap that file or its text"

_last_asked: dict[str, float] = {}


@dataclass(frozen=True)
class Download:
    """A list as its site sent it. `name` is for a deck that comes without one."""

    text: str
    name: str


def is_link(given: str) -> bool:
    return bool(_LINK.match(given)) and not os.path.exists(given)  # noqa: PTH110 (it never raises)


def download_deck(link: str) -> Download:
    """Only the deck's id is taken from the link, so no other server is ever asked."""
    site, deck_id = _deck_at(link)
    server = os.environ.get(site.setting("URL"), "").rstrip("/") or site.server
    headers = _approval(site, link)
    _wait_for(server)
    try:
        data = web.download(
            server + site.export.format(deck_id),
            site.accept,
            MAX_ANSWER_BYTES,
            headers=headers,
            may_follow=lambda url: _is_same_server(str(url), server),
        )
    except web.WebError as error:
        if error.status in _REFUSALS:
            cause = f"{site.name} refused the request ({error})"
        elif error.status in _ABSENCES:
            cause = f"{site.name} has no such deck, or it is private"
        else:
            cause = str(error)
        raise InvalidInput(f"{link}: {cause}; {_EXPORT_INSTEAD}") from error
    text = decode(data, link)
    if not text.strip() or text.lstrip().startswith("<"):
        raise InvalidInput(f"{link}: {site.name} sent a page with no deck; {_EXPORT_INSTEAD}")
    return Download(text, f"{site.name} {deck_id}")


def _deck_at(link: str) -> tuple[Site, str]:
    try:
        parts = urlsplit(link if re.match("(?i)https?://", link) else f"https://{link}")
    except ValueError as error:
        raise InvalidInput(f"{quoted(link)} is not a link: {error}") from None
    for site in SITES:
        if (parts.hostname or "").removeprefix("www.") == site.domain:
            found = re.search(site.link, parts.path + (f"?{parts.query}" if parts.query else ""))
            if found is None:
                shape = f"https://{site.domain}{site.example}"
                raise InvalidInput(f"{link}: is not a link to one deck, which looks like {shape}")
            return site, found[1]
    names = ", ".join(site.name for site in SITES)
    raise InvalidInput(f"{link}: links are read only from {names}; {_EXPORT_INSTEAD}")


def _approval(site: Site, link: str) -> dict[str, str]:
    if not site.wants_approval:
        return {}
    setting = site.setting("USER_AGENT")
    agent = os.environ.get(setting, "").strip()
    if not agent:
        raise InvalidInput(
            f"{link}: {site.name} allows only programs that it has approved: {_EXPORT_INSTEAD}."
            f" If {site.name} has given you a User-Agent, set {setting} to it"
        )
    if not (agent.isascii() and agent.isprintable()):
        raise InvalidInput(f"{setting} must be one line of ASCII text")
    return {"User-Agent": agent}


def _wait_for(server: str) -> None:
    if server in _last_asked:
        time.sleep(max(0.0, _last_asked[server] + PAUSE_SECONDS - time.monotonic()))
    _last_asked[server] = time.monotonic()


def _is_same_server(url: str, server: str) -> bool:
    first, second = (urlsplit(each).netloc.removeprefix("www.") for each in (url, server))
    return first == second
