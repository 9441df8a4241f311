from tests.web.conftest import browser, friend, host, shared, stranger

__all__ = ["browser", "friend", "host", "shared", "stranger"]
