import pytest

from app.keys import create_key
from app.releases.backup import back_up, restore_backup
from app.releases.store import Store
from app.settings import Settings
from models.errors import PeermapError
from tests.app.stored import folders


@pytest.fixture
def backup(store, tmp_path):
    back_up(store, tmp_path / "backup")
    return tmp_path / "backup"


@pytest.mark.usefixtures("each_database")
@pytest.mark.parametrize("into_postgresql", [False, True])
def test_a_restored_service_has_the_same_keys_funds_and_answers(
    request, store, connect, tmp_path, ticker, fund, into_postgresql
):
    key = {"Authorization": f"Bearer {create_key(store.database, 'desk', writes=True)}"}
    client = connect()
    fund_id = client.post("/funds", json=fund, headers=key).raise_for_status().json()["id"]
    back_up(store, tmp_path / "backup")

    url = request.getfixturevalue("postgres").new_database() if into_postgresql else None
    elsewhere = Settings(home=tmp_path / "elsewhere", database_url=url)
    restore_backup(tmp_path / "backup", Store(elsewhere))
    restored = connect(elsewhere)
    for path in (f"/funds/{fund_id}", f"/similar?ticker={ticker}"):
        assert restored.get(path).status_code == 401
        assert restored.get(path, headers=key).json() == client.get(path, headers=key).json()


def test_neither_direction_overwrites(store, backup):
    with pytest.raises(PeermapError, match="not empty"):
        back_up(store, backup)
    with pytest.raises(PeermapError, match="already has"):
        restore_backup(backup, store)


def test_a_damaged_backup_restores_nothing(backup, tmp_path, old_id):
    (backup / "releases" / old_id / "vectors.npy").write_bytes(b"")
    target = Store(Settings(home=tmp_path / "elsewhere", database_url=None))
    with pytest.raises(PeermapError, match="damaged"):
        restore_backup(backup, target)
    assert (target.live_id(), target.records(), folders(target)) == (None, [], [])
