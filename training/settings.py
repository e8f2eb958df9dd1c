"""Everything that decides a release, besides its data."""

from typing import Literal

from pydantic import BaseModel, Field

from training.multimodal.settings import PAPER as MULTIMODAL_PAPER
from training.multimodal.settings import MultimodalSettings
from training.setn.settings import DEFAULT_ENCODER, SetnSettings
from training.setn.settings import PAPER as SETN_PAPER


class TrainSettings(BaseModel, frozen=True, extra="forbid"):
    encoder: str = DEFAULT_ENCODER
    device: Literal["cpu", "cuda", "auto"] = "auto"
    seed: int = Field(default=0, ge=0, lt=2**32)
    clean_text: bool = Field(default=True, description="Drop boilerplate; read past 512 tokens.")
    setn: SetnSettings = SetnSettings()
    multimodal: MultimodalSettings = MultimodalSettings()


PRESETS = {
    "default": TrainSettings(),
    "paper": TrainSettings(clean_text=False, setn=SETN_PAPER, multimodal=MULTIMODAL_PAPER),
}
