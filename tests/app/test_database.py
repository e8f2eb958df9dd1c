import subprocess
from datetime import UTC, datetime, timedelta, timezone

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from app.database.connection import Database, DatabaseUnavailableError
from app.database.tables import Base, FundRow
from app.settings import Settings
from models.errors import PeermapError
from tests.app.processes import PEERMAP, environment


@pytest.fixture
def database(each_database, settings):
    database = Database(settings)
    yield database
    database.close()


def test_migrations_make_the_tables_that_the_code_declares(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_replicas_may_start_at_once_on_an_empty_database(each_database, settings):
    commands = [[PEERMAP, "keys", "create", f"replica-{i}"] for i in range(3)]
    replicas = [subprocess.Popen(command, env=environment(settings)) for command in commands]
    assert [replica.wait() for replica in replicas] == [0, 0, 0]


def test_a_database_of_a_newer_peermap_is_refused(database, settings):
    with database.engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(PeermapError, match=r"newer Peermap.*9999"):
        Database(settings)


def test_times_come_back_in_utc(database):
    in_tokyo = datetime(2025, 4, 1, 9, tzinfo=timezone(timedelta(hours=9)))
    with database.session() as session:
        session.add(FundRow(id="f", version=1, updated=in_tokyo))
        session.commit()
    with database.session() as session:
        assert session.get(FundRow, "f").updated == datetime(2025, 4, 1, tzinfo=UTC)


@pytest.mark.parametrize(
    "url",
    [
        "hunter2",
        "mysql://me:hunter2@localhost/peermap",
        "postgresql://me:a@hunter2@localhost/peermap",
        "postgresql://me:hunter2/peermap",
        "sqlite://",
    ],
)
def test_a_malformed_address_is_refused_without_being_quoted(tmp_path, url):
    with pytest.raises(PeermapError, match="PEERMAP_DATABASE_URL must look like") as refusal:
        Database(Settings(home=tmp_path, database_url=url))
    assert "hunter2" not in str(refusal.value)


def test_a_wrong_password_is_reported_but_not_shown(tmp_path, postgres):
    url = postgres.new_database().replace(postgres.password, "hunter2")
    with pytest.raises(DatabaseUnavailableError, match="authentication failed") as refusal:
        Database(Settings(home=tmp_path, database_url=url))
    assert "hunter2" not in str(refusal.value)


def test_a_file_that_is_no_database_is_named(settings):
    settings.home.mkdir()
    (settings.home / "peermap.db").write_text("not a database" * 100)
    with pytest.raises(DatabaseUnavailableError, match=r"peermap\.db"):
        Database(settings)


def test_a_bad_setting_is_named(monkeypatch):
    monkeypatch.setenv("PEERMAP_RATE_LIMIT", "many")
    with pytest.raises(PeermapError, match="PEERMAP_RATE_LIMIT"):
        Settings.load()


def test_the_default_home_is_in_the_users_own(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PEERMAP_HOME", "")
    assert Settings.load().home == tmp_path / ".peermap"
