"""Opening SQLite or PostgreSQL, with its migrations applied."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Engine, create_engine, event, exc, make_url
from sqlalchemy.orm import Session

import migrations
from app.settings import Settings
from models.errors import PeermapError

SQLITE_FILE = "peermap.db"
_MIGRATION_LOCKS = {
    "sqlite": "BEGIN IMMEDIATE",
    "postgresql": "SELECT pg_advisory_xact_lock(hashtext('peermap migrations'))",
}
# Without these, a server that vanishes from the network holds a request for many minutes.
_POSTGRESQL_TIMEOUTS = {"connect_timeout": "3", "tcp_user_timeout": "10000"}
_WAIT_SECONDS = 15  # for a connection from the pool, or for SQLite's one writer


class DatabaseUnavailableError(PeermapError):
    """The database is down, full, locked or refuses us."""


class Database:
    def __init__(self, settings: Settings) -> None:
        try:
            settings.home.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise PeermapError(f"PEERMAP_HOME cannot be used: {error}") from error
        self.engine = _engine(_url(settings))
        self._migrate()

    @contextmanager
    def session(self) -> Iterator[Session]:
        """A session that keeps only what its user commits."""
        try:
            with Session(self.engine, expire_on_commit=False) as session:
                yield session
        except (exc.IntegrityError, exc.DataError):
            raise
        except (exc.DBAPIError, exc.TimeoutError) as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            place = self.engine.url.set(query={}).render_as_string(hide_password=True)
            raise DatabaseUnavailableError(f"The database {place} failed: {cause}") from None

    def close(self) -> None:
        self.engine.dispose()

    def _migrate(self) -> None:
        """One transaction under one lock, so replicas may start together or die halfway."""
        with self.session() as session:
            connection = session.connection()
            connection.exec_driver_sql(_MIGRATION_LOCKS[connection.dialect.name])
            config = Config(attributes={"connection": connection})
            folder = str(Path(migrations.__file__).parent)
            config.set_main_option("script_location", folder.replace("%", "%%"))
            try:
                command.upgrade(config, "head")
            except CommandError as error:
                raise PeermapError(
                    f"The database was written by a newer Peermap ({error}). Upgrade Peermap."
                ) from error
            session.commit()


def _url(settings: Settings) -> URL:
    if settings.database_url is None:
        return URL.create("sqlite", database=str(settings.home / SQLITE_FILE))
    # The message quotes no part of the address, any of which may be a misplaced password.
    refusal = PeermapError(
        "PEERMAP_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:PORT/NAME, "
        "with any @ or / in the password percent-encoded, or like sqlite:///FILE."
    )
    try:
        url = make_url(settings.database_url.get_secret_value())
    except (exc.ArgumentError, ValueError):
        raise refusal from None
    if url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    if url.get_backend_name() in ("postgres", "postgresql") and "@" not in (
        f"{url.host}{url.database}"
    ):
        return url.set(drivername="postgresql+psycopg", query={**_POSTGRESQL_TIMEOUTS, **url.query})
    raise refusal


def _engine(url: URL) -> Engine:
    engine = create_engine(
        url, pool_pre_ping=True, pool_timeout=_WAIT_SECONDS, hide_parameters=True
    )
    if url.drivername == "sqlite":
        event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # EXTRA also syncs the folder, without which a power cut can undo a commit.
    connection.executescript(
        f"PRAGMA busy_timeout={_WAIT_SECONDS * 1000}; PRAGMA foreign_keys=ON;"
        "PRAGMA synchronous=EXTRA;"
    )
