"""The SQLite file: opening, migrating, reading, writing and copying it."""

import queue
import secrets
import sqlite3
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

from tavla.errors import TavlaError

FILE_NAME = "tavla.sqlite3"
MIGRATIONS = Path(__file__).with_name("migrations")

T = TypeVar("T")
_Write = tuple[Callable[[sqlite3.Connection], Any], Future[Any]]


class StorageError(TavlaError):
    """The database cannot be used, or a write failed. Nothing of that write was kept."""


class DiskFullError(StorageError):
    pass


def data_folder(chosen: Path | None = None) -> Path:
    return chosen or platformdirs.user_data_path("tavla", appauthor=False)


def existing_file(folder: Path) -> Path:
    if not (folder / FILE_NAME).is_file():
        raise StorageError(f"There is no database in {folder}.")
    return folder / FILE_NAME


class Database:
    """Safe to share between threads, and between processes that open the same folder."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._idle_readers: list[sqlite3.Connection] = []
        self._writes: queue.SimpleQueue[_Write | None] = queue.SimpleQueue()
        self._closed = False
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(mode=0o600)  # It holds the secrets of the dice.
            self._writer = self._connect()
            _migrate(self._writer, self.path)
        except (sqlite3.Error, OSError) as error:
            raise StorageError(f"Cannot open {self.path}: {_cause(error)}.") from error
        self._thread = threading.Thread(target=self._write_forever, name="store", daemon=True)
        self._thread.start()

    @contextmanager
    def read(self) -> Iterator[sqlite3.Connection]:
        """A read-only connection that sees one moment of the database and waits for no writer."""
        with self.glance() as connection:
            connection.execute("BEGIN")
            try:
                yield connection
            finally:
                connection.rollback()

    @contextmanager
    def glance(self) -> Iterator[sqlite3.Connection]:
        """`read` for a single statement, which needs no transaction."""
        try:
            connection = self._idle_readers.pop()
        except IndexError:
            connection = self._connect()
            connection.execute("PRAGMA query_only = ON")
            connection.execute("PRAGMA cache_size = -16000")  # KB; holds a large library's lists
        try:
            yield connection
        finally:
            self._idle_readers.append(connection)

    def write(self, change: Callable[[sqlite3.Connection], T]) -> Future[T]:
        """Run `change` whole or not at all. The future is done once the change is on disk.

        Live games write through the same thread, so `change` should hold SQL and no computing.
        """
        if self._closed:
            raise StorageError("The database is closed.")
        future: Future[T] = Future()
        self._writes.put((change, future))
        return future

    def secret(self, name: str) -> bytes:
        """32 random bytes that belong to this database, made when first asked for."""
        select = "SELECT value FROM secrets WHERE name = ?"
        with self.read() as connection:
            row = connection.execute(select, (name,)).fetchone()
        if row:
            return bytes(row["value"])
        insert, value = "INSERT OR IGNORE INTO secrets VALUES (?, ?)", secrets.token_bytes(32)
        self.write(lambda connection: connection.execute(insert, (name, value))).result()
        return self.secret(name)

    def close(self) -> None:
        self._closed = True
        self._writes.put(None)
        self._thread.join()
        for connection in (*self._idle_readers, self._writer):
            connection.close()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path, timeout=10, isolation_level=None, check_same_thread=False
        )
        connection.row_factory = sqlite3.Row
        # SQLite's own lower() and LIKE know the case of ASCII letters only.
        connection.create_function("casefold", 1, str.casefold, deterministic=True)
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
        return connection

    def _write_forever(self) -> None:
        while True:
            # What arrived during the last flush to disk shares the next one.
            waiting = [self._writes.get()]
            while not self._writes.empty():
                waiting.append(self._writes.get())
            self._commit([w for w in waiting if w and w[1].set_running_or_notify_cancel()])
            if None in waiting:
                return

    def _commit(self, batch: list[_Write]) -> None:
        if not batch:
            return
        try:
            self._writer.execute("BEGIN IMMEDIATE")
            results = [change(self._writer) for change, _ in batch]
            self._writer.commit()
        except Exception as error:
            with suppress(sqlite3.Error):
                self._writer.rollback()
            if len(batch) == 1:
                batch[0][1].set_exception(_explained(error))
            else:  # One bad write must not take the others with it.
                for write in batch:
                    self._commit([write])
        else:
            for (_, future), result in zip(batch, results, strict=True):
                future.set_result(result)


def _explained(error: Exception) -> Exception:
    if not isinstance(error, sqlite3.OperationalError):
        return error
    if error.sqlite_errorcode == sqlite3.SQLITE_FULL:
        return DiskFullError("The disk is full, so nothing was saved.")
    return StorageError(f"Nothing was saved: {error}.")


def _cause(error: Exception) -> object:
    return error.strerror if isinstance(error, OSError) else error


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    scripts = sorted(MIGRATIONS.glob("*.sql"))
    has_tables = connection.execute("SELECT 1 FROM sqlite_master").fetchall()
    found = _version(connection)
    if has_tables and not found:
        connection.close()
        raise StorageError(f"{path} is not a Tavla database. It is untouched.")
    if found > len(scripts):
        connection.close()
        raise StorageError(
            f"{path} was written by a newer Tavla (format {found}; this one reads up to "
            f"{len(scripts)}). It is untouched. Upgrade Tavla, or choose another --data folder."
        )
    connection.execute("PRAGMA journal_mode = WAL")
    for number, script in enumerate(scripts[found:], found + 1):
        sql = script.read_text(encoding="utf-8")
        try:
            connection.executescript(
                f"BEGIN IMMEDIATE; {sql}\n; PRAGMA user_version = {number}; COMMIT;"
            )
        except sqlite3.Error:
            connection.rollback()
            if _version(connection) < number:  # Otherwise another process got there first.
                raise


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def back_up(folder: Path, target: Path) -> None:
    """Copy one moment of the database to a new file, while others go on writing to it."""
    source = existing_file(folder)
    if target.exists():
        raise StorageError(f"{target} exists already; choose another name.")
    partial = target.with_name(f"{target.name}.{secrets.token_hex(4)}.partial")
    try:
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(partial)) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        partial.rename(target)
    except (sqlite3.Error, OSError) as error:
        raise StorageError(f"Cannot copy {source} to {target}: {_cause(error)}.") from error
    finally:
        partial.unlink(missing_ok=True)
