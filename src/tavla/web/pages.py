"""Rendering templates in the visitor's language."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse

from tavla.club.options import STRENGTHS, default_house_rules
from tavla.web.i18n import LANGUAGES, language_of, translations
from tavla.web.static_files import stamp

TEMPLATES = Path(__file__).with_name("templates")


def render(
    request: HTTPConnection, template: str, status_code: int = 200, **context: object
) -> HTMLResponse:
    page = _environment(language_of(request)).get_template(template)
    html = page.render(
        request=request,
        is_owner=request.scope["visitor"].is_owner,
        shared=request.app.state.site.shared,
        **context,
    )
    return HTMLResponse(html, status_code)


@cache
def _environment(language: str) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.i18n"],
    )
    environment.policies["ext.i18n.trimmed"] = True
    environment.install_gettext_translations(  # type: ignore[attr-defined]
        translations(language), newstyle=True
    )
    environment.globals.update(
        language=language,
        languages=LANGUAGES,
        variants=default_house_rules(),
        strengths=STRENGTHS,
        static=f"/static/{stamp()}",
    )
    return environment
