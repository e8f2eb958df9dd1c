import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from sqlalchemy import func, select
from sqlalchemy.exc import IntegrityError

from app.database.tables import CompanyRow
from app.releases.store import Store, UnknownReleaseError
from app.settings import Settings
from models.errors import ReleaseError
from tests.app.stored import cite, folders, publish, seal_copy

on_each_database = pytest.mark.usefixtures("each_database")


def recorded_companies(store, release_id):
    with store.database.session() as session:
        return session.scalar(select(func.count()).where(CompanyRow.release_id == release_id))


@on_each_database
def test_a_staged_release_is_recorded_and_goes_live(store, release):
    release_id = publish(store, release.folder)
    assert store.live_id() == store.records()[0].id == store.open(release_id).id == release_id
    assert recorded_companies(store, release_id) == len(release.companies)


@pytest.mark.parametrize(
    ("fault", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "No space left"), ReleaseError)],
)
def test_an_interrupted_training_leaves_nothing(store, release, old_id, fault, raised):
    before = folders(store)
    with pytest.raises(raised), store.staging() as (release_id, folder):
        seal_copy(release.folder, release_id, folder)
        raise fault
    assert (store.live_id(), folders(store)) == (old_id, before)


def test_a_release_damaged_in_staging_is_not_kept(store, release, old_id):
    before = folders(store)
    with pytest.raises(ReleaseError, match=r"vectors\.npy"), store.staging() as (id_, folder):
        seal_copy(release.folder, id_, folder)
        (folder / "vectors.npy").write_bytes(b"")
    assert (store.live_id(), folders(store)) == (old_id, before)


def test_a_second_training_is_refused_and_harms_nothing(store, settings, release):
    with store.staging() as (release_id, folder):
        seal_copy(release.folder, release_id, folder)
        with pytest.raises(ReleaseError, match="Another training"):
            publish(Store(settings), release.folder)
    assert store.live_id() == release_id


def test_one_may_roll_back_during_a_training(store, settings, release, old_id):
    publish(store, release.folder)
    with suppress(KeyboardInterrupt), store.staging():
        Store(settings).activate(old_id)
        raise KeyboardInterrupt
    assert store.live_id() == old_id


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("vectors.npy", lambda data: data[:-1] + bytes([data[-1] ^ 1]), "damaged.*vectors.npy"),
        ("companies.parquet", lambda data: data[:100], "damaged.*companies.parquet"),
        ("manifest.json", lambda data: data[:100], "manifest.json"),
        ("manifest.json", lambda d: json.dumps({**json.loads(d), "format": 99}).encode(), "99"),
    ],
)
def test_a_bad_release_is_refused_by_name(store, old_id, new_id, name, damage, message):
    file = store.root / new_id / name
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(ReleaseError, match=f"{new_id}.*{message}"):
        store.activate(new_id)
    assert store.live_id() == old_id


@on_each_database
def test_only_a_release_can_be_activated(store):
    for name in ("missing", "", ".", "..", "../releases", ".pending", "a\0b"):
        with pytest.raises(UnknownReleaseError):
            store.activate(name)


@on_each_database
def test_pruning_spares_the_newest_the_live_and_the_cited(store, release, old_id, new_id):
    cited, spare, newest = (publish(store, release.folder) for _ in range(3))
    cite(store, cited)
    store.activate(old_id)
    assert store.prune(keep=1) == [spare]
    assert folders(store) == sorted([old_id, new_id, cited, newest])
    assert recorded_companies(store, spare) == 0
    assert recorded_companies(store, cited) == len(release.companies)


@on_each_database
@pytest.mark.parametrize("claim", [cite, Store.activate])
def test_a_claim_that_races_with_pruning_wins_or_is_refused(store, release, old_id, claim):
    for _ in range(3):
        contested = publish(store, release.folder)
        store.activate(old_id)
        with ThreadPoolExecutor() as threads:
            claimed, pruned = (
                threads.submit(claim, store, contested),
                threads.submit(store.prune, 0),
            )
        assert pruned.exception() is None
        assert isinstance(
            claimed.exception(), IntegrityError | ReleaseError | UnknownReleaseError | None
        )
        assert store.holds(contested) == (claimed.exception() is None)


def test_another_database_deletes_no_release_and_can_adopt_them(store, settings, old_id, new_id):
    other = Store(Settings(home=settings.home, database_url=f"sqlite:///{settings.home}/other.db"))
    assert other.prune(keep=0) == []
    assert set(other.unrecorded()) == {old_id, new_id}
    other.activate(new_id)
    assert (other.live_id(), other.unrecorded()) == (new_id, [old_id])
