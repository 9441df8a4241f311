"""Telling the owner from guests, and one guest from another, by cookies."""

import base64
import hmac
import secrets
from collections.abc import Mapping
from functools import lru_cache

from tavla.club.visitor import Visitor

_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.
_GUESTS_REMEMBERED, _LONGEST_NAME = 4096, 32  # Names that we give have 22 characters.


class Identities:
    """Cookies are signed, so a guest cannot slip a rate limit by making new ones up."""

    def __init__(self, key: bytes, shared: bool) -> None:
        self._key = key
        self._shared = shared
        self._signature_of = lru_cache(_GUESTS_REMEMBERED)(lambda name: self._sign(f"guest {name}"))
        self.owner_secret = self._sign("owner")
        # Cookies ignore ports: without a suffix, two servers on one machine would swap them.
        self.guest_cookie = f"tavla_{self._sign('name')[:6]}"
        self.owner_cookie = f"{self.guest_cookie}_owner"

    def recognise(self, cookies: Mapping[str, str]) -> tuple[Visitor, str | None]:
        """The visitor, and the cookie to give them if they are new."""
        name, _, signature = cookies.get(self.guest_cookie, "").partition(".")
        new_cookie = None
        if not _same(signature, self._signature_of(name[:_LONGEST_NAME])):
            name = secrets.token_urlsafe(16)
            new_cookie = f"{name}.{self._signature_of(name)}"
        is_owner = not self._shared or self.is_owner_secret(cookies.get(self.owner_cookie, ""))
        return Visitor(name, is_owner), new_cookie

    def is_owner_secret(self, text: str) -> bool:
        return _same(text, self.owner_secret)

    def _sign(self, text: str) -> str:
        digest = hmac.digest(self._key, text.encode(errors="replace"), "sha256")
        return base64.urlsafe_b64encode(digest[:18]).decode()


def cookie_header(name: str, value: str, secure: bool) -> str:
    header = f"{name}={value}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
    return f"{header}; Secure" if secure else header


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode())
