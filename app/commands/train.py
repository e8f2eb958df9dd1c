"""`peermap train`."""

from datetime import UTC, datetime
from pathlib import Path

import typer

from app.commands.options import (
    AsOf,
    Device,
    Encoder,
    Folders,
    Overrides,
    Preset,
    Seed,
    Undated,
    train_settings,
)


def train(
    folders: Folders,
    encoder: Encoder = None,
    device: Device = None,
    seed: Seed = None,
    preset: Preset = "default",
    overrides: Overrides = None,
    as_of: AsOf = None,
    undated: Undated = None,
) -> None:
    """Build a release from data folders and make it live."""
    from app.releases.store import Store
    from app.settings import Settings
    from models.manifest import Manifest
    from training.data.coverage import require_evidence
    from training.data.folder import read_dataset
    from training.progress import console

    settings = train_settings(preset, overrides, encoder=encoder, device=device, seed=seed)
    day = as_of.date() if as_of else None
    dataset = read_dataset(folders, as_of=day, undated=undated or ())
    for note in dataset.notes:
        console.print(note)
    require_evidence(dataset)
    service = Settings.load()

    from training.devices import process_rank
    from training.pipeline import fit
    from training.views.text import help_encode

    if process_rank().rank:
        help_encode(dataset, settings, service.cache)
        return
    with Store(service).staging() as (release_id, folder):
        fitted = fit(dataset, settings, service.cache)
        fitted.save(folder)
        _index(folder)
        space = fitted.contents.space
        Manifest(
            id=release_id,
            created=datetime.now(UTC),
            as_of=day,
            companies=len(space.companies),
            markets=list(space.companies.markets),
            lenses=list(space.lenses),
            settings=settings.model_dump(mode="json"),
            fingerprints=dataset.fingerprints,
        ).seal(folder)
    lenses = ", ".join(space.lenses)
    typer.echo(f"Release {release_id} is live: {len(space.companies):,} companies; by={lenses}.")


def _index(folder: Path) -> None:
    from models.contents import Contents
    from models.indexing import write_indexes

    write_indexes(Contents.load(folder).space, folder / "indexes")
