"""Who may use the service. It runs users' conditions, so other sites and machines are kept out."""

import ipaddress
import re
import secrets
import socket
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import urlsplit

from apnap.core.errors import InvalidInput
from apnap.core.spelling import quoted
from apnap.server.errors import Refusal

LOOPBACK = "127.0.0.1"

_TOKEN = re.compile(r"[A-Za-z0-9._~-]{16,256}")


class Access:
    """For a service that is bound to `host`, and may also be called by the `names`."""

    def __init__(
        self, host: str = LOOPBACK, token: str | None = None, names: Iterable[str] = ()
    ) -> None:
        self.host, self.token = host, token or None
        self._is_shared = not _is_loopback(host)
        self._names = {name.lower() for name in names}
        if self.token is None and (self._is_shared or self._names):
            raise InvalidInput(
                "other machines could reach the workbench, so it needs a token: set APNAP_TOKEN"
                f" to a secret of your own, such as {secrets.token_urlsafe(18)}"
            )
        if self.token is not None and not _TOKEN.fullmatch(self.token):
            raise InvalidInput("a token has 16 to 256 letters, digits and the marks . _ ~ -")
        if self._is_shared:
            machine = socket.gethostname().lower()
            self._names |= {host.lower(), machine, f"{machine}.local"}

    def check_host(self, header: str) -> None:
        """A name that a stranger's DNS points here would make their page one of ours."""
        name = ""
        with suppress(ValueError):
            name = "" if re.search(r"[@/?#\\]", header) else urlsplit(f"//{header}").hostname or ""
        is_own_address = self._is_shared and _address(name) is not None
        if not (_is_loopback(name) or is_own_address or name in self._names):
            raise Refusal(f"the workbench is not known as {quoted(header)}: see --allow-host")

    def check_origin(self, origin: str | None, host: str) -> None:
        own = (f"{scheme}://{host}".lower() for scheme in ("http", "https"))
        if origin is not None and origin.lower() not in own:
            raise Refusal(f"pages from {quoted(origin)} may not use the workbench")

    def admits(self, token: str | None) -> bool:
        return self.token is None or is_secret(token or "", self.token)


def is_secret(given: str, secret: str) -> bool:
    """In a time that does not tell how much of it is right."""
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    address = _address(name)
    return name.lower() == "localhost" or (address is not None and address.is_loopback)
