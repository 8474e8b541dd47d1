"""One WebSocket at one seat of a room."""

import asyncio
import time
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from apnap.server.beat.room import Room
from apnap.server.beat.wire import Rebuff, written

MOST_CHARACTERS = 16_000  # of a message
MESSAGES_A_SECOND = 40
MOST_AT_ONCE = 200

_MOST_UNSENT = 300
_TRY_AGAIN = 1013


class _Line:
    """What is still to be sent. It ends with the code with which to close."""

    def __init__(self) -> None:
        self.unsent: asyncio.Queue[str | int] = asyncio.Queue()
        self._loop = asyncio.get_running_loop()

    def deliver(self, text: str) -> None:
        self._put(text)

    def dismiss(self, reason: str) -> None:
        self._put(written(Rebuff("closed", reason)))
        self._put(1000)

    def _put(self, item: str | int) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self._queue, item)

    def _queue(self, item: str | int) -> None:
        """A client that falls far behind is better off with a new socket, and a fresh view."""
        if (waiting := self.unsent.qsize()) <= _MOST_UNSENT:
            self.unsent.put_nowait(item if waiting < _MOST_UNSENT else _TRY_AGAIN)


async def turn_away(socket: WebSocket, reason: str) -> None:
    """A browser is not told why a handshake failed, so the socket is accepted to say it."""
    with suppress(WebSocketDisconnect):
        await socket.send_text(written(Rebuff("closed", reason)))
        await socket.close()


async def attend(socket: WebSocket, room: Room, seat: int) -> None:
    """Until either end closes."""
    line = _Line()
    room.join(seat, line)
    sending = asyncio.create_task(_send(socket, line))
    try:
        await _listen(socket, line, room, seat)
    finally:
        sending.cancel()
        room.leave(seat, line)


async def _send(socket: WebSocket, line: _Line) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # The other end has closed.
        while isinstance(item := await line.unsent.get(), str):
            await socket.send_text(item)
        await socket.close(item)


async def _listen(socket: WebSocket, line: _Line, room: Room, seat: int) -> None:
    allowance, last = float(MOST_AT_ONCE), time.monotonic()
    while (message := await socket.receive())["type"] == "websocket.receive":
        now, text = time.monotonic(), message.get("text")
        allowance = min(allowance + (now - last) * MESSAGES_A_SECOND, MOST_AT_ONCE) - 1
        last = now
        if allowance < 0:
            line.dismiss(f"a seat may send {MESSAGES_A_SECOND} messages a second")
        elif text is None or len(text) > MOST_CHARACTERS:
            reason = f"a message is text of at most {MOST_CHARACTERS:,} characters"
            line.deliver(written(Rebuff("refused", reason)))
        else:
            room.hear(seat, line, text)
