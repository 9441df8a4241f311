"""Why the club says no. Each refusal has a stable code and a sentence that can be translated."""

from tavla.errors import TavlaError


def N_(message: str) -> str:  # noqa: N802  # gettext's mark for "translate this later"
    return message


class RefusedError(TavlaError):
    """The request makes no sense. Subclasses name the other kinds of refusal."""

    def __init__(self, code: str, message: str, **values: object) -> None:
        super().__init__(message % values)
        self.code = code
        self.message = message
        self.values = values


class NotFoundError(RefusedError):
    """It does not exist, or the visitor may not know that it does."""


class ForbiddenError(RefusedError):
    """Someone else may do this."""


class ConflictError(RefusedError):
    """This could be done at another moment."""


class TooLargeError(RefusedError):
    pass


class TooOftenError(RefusedError):
    pass


class UnavailableError(RefusedError):
    """The server cannot do this now."""
