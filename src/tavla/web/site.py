"""Where the server can be reached, and by which names."""

import ipaddress
import re
import socket
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_HOST = re.compile(r"(?:([a-z0-9_.-]+)|\[([0-9a-f:.]+)\])(?::[0-9]{1,5})?")


@dataclass(frozen=True)
class Site:
    shared: bool = False
    public_url: str | None = None
    """Where others reach a shared server: this machine on the network, or a proxy before it."""

    def answers_to(self, host_header: str) -> bool:
        """False for a name that someone else's DNS could have pointed at this machine."""
        host = _name_in(host_header)
        if host in _LOOPBACK_NAMES or (self.shared and host in self._own_names):
            return True
        try:
            ipaddress.ip_address(host)
        except ValueError:
            return False
        return self.shared

    def is_own_origin(self, origin: str, host_header: str) -> bool:
        own = (f"http://{host_header}", f"https://{host_header}", self.public_url or "http://")
        return origin.lower() in (url.lower() for url in own)

    def address_for_links(self, request: HTTPConnection) -> str:
        """The start of a link that is to work on another device."""
        host = request.headers["host"]
        if self.public_url and _name_in(host) in _LOOPBACK_NAMES:
            return self.public_url
        return f"{'https' if self.is_secure(request) else 'http'}://{host}"

    def is_secure(self, request: HTTPConnection) -> bool:
        by_proxy = f"https://{request.headers['host']}" == self.public_url
        return by_proxy or request.scope["scheme"] in ("https", "wss")

    @cached_property
    def _own_names(self) -> tuple[str, ...]:
        machine = socket.gethostname().lower()
        return machine, f"{machine}.local", urlsplit(self.public_url or "").hostname or machine


def _name_in(host_header: str) -> str:
    """Without its port; empty if the header is not just a name or an address."""
    found = _HOST.fullmatch(host_header.lower())
    return found[1] or found[2] if found else ""
