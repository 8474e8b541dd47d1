"""Running the service on a socket."""

import socket
from collections.abc import Callable
from contextlib import closing, suppress

import uvicorn

from apnap.core.errors import InvalidInput
from apnap.core.files import cause_of
from apnap.server.access import Access
from apnap.server.app import create_app
from apnap.server.guard import MAX_BODY_BYTES
from apnap.server.work.setting import Setting
from apnap.server.workbench import Workbench

_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_SECONDS_TO_STOP = 2


def serve(setting: Setting, access: Access, port: int, announce: Callable[[str], None]) -> None:
    """Until Ctrl-C. `announce` is given the address to open, once it can be connected to."""
    with closing(_listening(access.host, port)) as listener:
        config = uvicorn.Config(
            create_app(Workbench(setting), access),
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ws="websockets-sansio",
            ws_max_size=MAX_BODY_BYTES,
            timeout_graceful_shutdown=_SECONDS_TO_STOP,
        )
        host = _EVERY_ADDRESS.get(access.host, access.host)
        host = f"[{host}]" if ":" in host else host
        query = f"?token={access.token}" if access.token else ""
        announce(f"http://{host}:{listener.getsockname()[1]}/{query}")
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        cause = cause_of(error).partition(" (")[0]
        raise InvalidInput(f"cannot listen on {host}:{port}: {cause}; see --port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
