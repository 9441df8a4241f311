"""Choosing the visitor's language, and translating into it from the .po files in `locales/`."""

import gettext
import io
from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from starlette.requests import HTTPConnection

from tavla.errors import TavlaError
from tavla.formats import CannotHoldError, FileError
from tavla.rules import MESSAGES, RuleError
from tavla.rules.errors import Cause

LANGUAGES = {"en": "English", "tr": "Türkçe", "bs": "Bosanski"}
LOCALES = Path(__file__).with_name("locales")


def language_of(request: HTTPConnection) -> str:
    """The language chosen with the switch, or else the browser's favourite among ours."""
    wanted = [request.cookies.get("language", "")]
    wanted += _accepted(request.headers.get("accept-language", ""))
    return next((language for language in wanted if language in LANGUAGES), "en")


def _accepted(header: str) -> list[str]:
    weighted = []
    for part in header.lower().replace(" ", "").split(","):
        tag, _, weight = part.partition(";q=")
        try:
            weighted.append((tag.partition("-")[0], float(weight or 1)))
        except ValueError:
            continue
    return [tag for tag, weight in sorted(weighted, key=lambda pair: -pair[1]) if weight > 0]


def read_catalogue(language: str) -> Catalog:
    """Empty for English, and for a language whose file is not written yet."""
    path = LOCALES / f"{language}.po"
    if not path.exists():
        return Catalog(locale=language, project="Tavla", fuzzy=False)
    with path.open("rb") as file:
        return read_po(file, locale=language)


_catalogue = cache(read_catalogue)


@cache
def translations(language: str) -> gettext.NullTranslations:
    """Compiled in memory, so that installing needs no build step."""
    compiled = io.BytesIO()
    write_mo(compiled, _catalogue(language))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def script_messages(language: str) -> dict[str, str | list[str]]:
    """The translations for the browser's scripts; a plural has one text for each of its forms."""
    messages: dict[str, str | list[str]] = {}
    for message in _catalogue(language):
        if not message.id or not message.string or message.fuzzy:
            continue
        if message.locations and not any(file.endswith(".js") for file, _ in message.locations):
            continue
        if isinstance(message.id, str):
            key = f"{message.context}\x04{message.id}" if message.context else message.id
            messages[key] = str(message.string)
        elif all(message.string):
            messages[message.id[0]] = list(message.string)
    return messages


def library_error(error: TavlaError, language: str) -> str:
    """An error from the layers that know of no language, in the visitor's."""
    words = translations(language)
    if isinstance(error, RuleError):
        params = dict(error.params)
        if isinstance(cause := params.get("cause"), Cause):
            params["cause"] = words.gettext(cause.wording).format(**cause.params)
        return words.gettext(MESSAGES[error.code]).format(**params)
    # These details stay in English. A translation puts a sentence of its own before them.
    if isinstance(error, FileError):
        frame = words.pgettext("this file cannot be read", "%(details)s")
    elif isinstance(error, CannotHoldError):
        frame = words.pgettext("this format cannot hold the match", "%(details)s")
    else:
        frame = words.pgettext("this cannot be done", "%(details)s")
    return frame % {"details": error}
