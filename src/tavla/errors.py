"""The base of every error that Tavla raises about its input."""


class TavlaError(ValueError):
    """Input that Tavla cannot accept. The message names the cause and is fit to show to a user."""
