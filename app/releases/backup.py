"""Backups. One is itself a PEERMAP_HOME with SQLite, whichever database it came from."""

import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import SecretStr
from sqlalchemy import Connection, delete, insert, select

from app.database.connection import SQLITE_FILE, Database
from app.database.tables import Base, KeyRow, LiveRow, ReleaseRow
from app.releases.store import Store
from app.settings import Settings
from models.errors import PeermapError

_SNAPSHOTS = {"sqlite": "BEGIN", "postgresql": "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"}


def back_up(store: Store, folder: Path) -> None:
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise PeermapError(f"{folder} is not empty. Back up into a new folder.")
    target = Store(Settings(home=folder, database_url=None))
    with closing(target.database):
        _copy(store, target)


def restore_backup(folder: Path, store: Store) -> None:
    if not (folder / SQLITE_FILE).is_file():
        raise PeermapError(f"{folder} is not a backup: it has no {SQLITE_FILE}.")
    with TemporaryDirectory() as scratch:  # opening migrates, and a backup must stay as it is
        copy = shutil.copyfile(folder / SQLITE_FILE, Path(scratch) / SQLITE_FILE)
        source = Store(Settings(home=folder, database_url=SecretStr(f"sqlite:///{copy}")))
        with closing(source.database):
            if source.live_id() is None:
                raise PeermapError(f"The backup in {folder} has no release: it was not finished.")
            _copy(source, store)


def _copy(source: Store, target: Store) -> None:
    """The target's one commit comes last, so it gets everything or nothing."""
    with target.exclusive(), target.database.session() as session:
        if session.scalar(select(ReleaseRow.id)) or session.scalar(select(KeyRow.name)):
            raise PeermapError("The database already has releases or keys. Restore to a new one.")
        session.execute(delete(LiveRow))
        _copy_rows(source.database, session.connection())
        for release_id in session.scalars(select(ReleaseRow.id)).all():
            if not target.holds(release_id):
                with target.adding(release_id) as folder:
                    shutil.copytree(source.root / release_id, folder, dirs_exist_ok=True)
            target.open(release_id)
        session.commit()


def _copy_rows(source: Database, target: Connection) -> None:
    """As of one moment, though funds are being saved."""
    with source.session() as session:
        connection = session.connection()
        connection.exec_driver_sql(_SNAPSHOTS[connection.dialect.name])
        for table in Base.metadata.sorted_tables:
            rows = connection.execute(select(table).execution_options(yield_per=1000))
            for batch in rows.mappings().partitions():
                target.execute(insert(table), [dict(row) for row in batch])
