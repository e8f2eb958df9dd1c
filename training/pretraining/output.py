"""The output folder of a pre-training run, from which the same run resumes."""

import shutil
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from models.errors import PeermapError
from training.setn.settings import DEFAULT_ENCODER


class PretrainSettings(BaseModel, frozen=True, extra="forbid"):
    encoder: str = DEFAULT_ENCODER
    steps: int | None = Field(default=None, ge=1, description="By default, three passes.")
    batch_size: int = Field(default=8, ge=1, description="Examples a step, in each process.")
    rate: float = Field(default=5e-5, gt=0)
    seed: int = 0


class Losses(BaseModel):
    """On the held-out companies' reports, with the same words masked both times."""

    before: float
    after: float


class _Record(BaseModel):
    settings: PretrainSettings
    reports: str
    losses: Losses | None = None


class Output:
    def __init__(self, folder: Path, settings: PretrainSettings, reports_fingerprint: str) -> None:
        """Refuses a folder that holds anything but this very run."""
        self.checkpoints = folder / "checkpoints"
        self._path = folder / "pretraining.json"
        self._record = _Record(settings=settings, reports=reports_fingerprint)
        if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
            return
        try:
            found = _Record.model_validate_json(self._path.read_bytes())
        except (OSError, ValidationError) as error:
            raise PeermapError(f"{folder} is not empty. Give --out a new folder.") from error
        if (found.settings, found.reports) != (settings, reports_fingerprint):
            raise PeermapError(
                f"{folder} holds a run on other reports or with other settings ({found.settings}). "
                "Repeat those to resume it, or give --out a new folder."
            )
        self._record = found

    @property
    def losses(self) -> Losses | None:
        """None until the run has finished."""
        return self._record.losses

    def last_checkpoint(self) -> str | None:
        # The Trainer writes its state last: a checkpoint without one was cut short.
        states = self.checkpoints.glob("checkpoint-*/trainer_state.json")
        whole = [state.parent for state in states if state.stat().st_size]
        last = max(whole, key=lambda path: int(path.name.partition("-")[2]), default=None)
        return str(last) if last else None

    def start(self) -> None:
        if not self._path.exists():
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.write_text(self._record.model_dump_json(indent=2), encoding="utf-8")

    def finish(self, losses: Losses) -> None:
        self._record.losses = losses
        self._path.write_text(self._record.model_dump_json(indent=2), encoding="utf-8")
        shutil.rmtree(self.checkpoints, ignore_errors=True)
