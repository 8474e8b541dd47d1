"""What every request passes first: who sent it, and how large it is."""

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from apnap.beat.replays import MAX_REPLAY_BYTES
from apnap.formats.dck import MAX_DECK_BYTES
from apnap.formats.saves.container import MAX_BYTES
from apnap.server.access import Access
from apnap.server.envelope import refusal
from apnap.server.errors import NoToken, Refusal, TooLarge

MAX_BODY_BYTES = 1 << 20
# Routes under this need no token. Each must ask for a secret of its own, such as a seat's link.
GUESTS = "/api/guest/"

_UPLOADS = {
    "/api/games/files": MAX_BYTES,
    "/api/goldfish/files": MAX_BYTES,
    "/api/beat/replays": MAX_REPLAY_BYTES,
}
_COOKIE = "apnap_token"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:;"
    " worker-src 'self' blob:; connect-src 'self' data:; base-uri 'none'; form-action 'self';"
    " frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app, request = self._app, HTTPConnection(scope)
        try:
            self._check(request)
            if scope["type"] == "http":
                app = self._signing_in(request) or app
                receive = await _within_limit(request, receive)
        except Refusal as error:
            if scope["type"] == "websocket":
                await send({"type": "websocket.close", "code": 1008})
                return
            app = refusal(error)
        await app(scope, receive, send_with_headers)

    def _check(self, request: HTTPConnection) -> None:
        headers, path = request.headers, request.scope["path"]
        self._access.check_host(headers.get("host", ""))
        self._access.check_origin(headers.get("origin"), headers["host"])
        if not path.startswith("/api/"):
            return  # The client's files are no secret, and other sites may link to its pages.
        # A browser sends no Origin for an image or a link.
        if headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
            raise Refusal("pages of other sites may not use the workbench")
        bearer = headers.get("authorization", "").partition(" ")[2]
        token = bearer or request.cookies.get(_COOKIE)
        if not path.startswith(GUESTS) and not self._access.admits(token):
            raise NoToken("this workbench needs its token")

    def _signing_in(self, request: HTTPConnection) -> Response | None:
        """Moves a token from the address, where it would be seen and shared, into a cookie."""
        token = request.query_params.get("token")
        if token is None or request.scope["path"] != "/" or self._access.token is None:
            return None
        token = token.strip()  # It may have been pasted.
        if not self._access.admits(token):
            return RedirectResponse("/?refused", 303)
        response = RedirectResponse("/", 303)
        has_tls = request.headers.get("x-forwarded-proto") == "https"
        response.set_cookie(_COOKIE, token, secure=has_tls, httponly=True, samesite="strict")
        return response


async def _within_limit(request: HTTPConnection, receive: Receive) -> Receive:
    """Reads the body, which may be longer than it says, and gives it to be read again."""
    path = request.scope["path"]
    limit = _UPLOADS.get(path, MAX_DECK_BYTES if path.startswith("/api/decks") else MAX_BODY_BYTES)
    too_large = TooLarge(f"the request is larger than the limit of {limit:,} bytes")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared[:20]) > limit:
        raise too_large
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > limit:
            raise too_large
        if not message.get("more_body"):
            message = {"type": "http.request", "body": bytes(body)}
            break
    waiting = [message]

    async def again() -> Message:
        return waiting.pop() if waiting else await receive()

    return again
