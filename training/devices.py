"""Where fitting runs, and in what precision."""

import os
from typing import NamedTuple

import torch

from models.errors import PeermapError


class Rank(NamedTuple):
    rank: int
    processes: int


def process_rank() -> Rank:
    """This process's place among those that torchrun started, on every machine."""
    return Rank(int(os.getenv("RANK", "0")), int(os.getenv("WORLD_SIZE", "1")))


def choose_device(name: str) -> torch.device:
    """Under torchrun, each process takes the GPU of its local rank."""
    if name not in ("cpu", "cuda", "auto"):
        raise PeermapError(f"There is no device {name!r}. Choose cpu, cuda or auto.")
    if name != "cpu" and torch.cuda.is_available():
        return torch.device("cuda", int(os.getenv("LOCAL_RANK", "0")) % torch.cuda.device_count())
    if name == "cuda":
        raise PeermapError(
            f"torch {torch.__version__} finds no CUDA device. "
            "Install a CUDA build of torch and a driver, or pass --device cpu."
        )
    return torch.device("cpu")


def product_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware multiplies it natively; emulated, it is slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.bfloat16 if native else torch.float32


def mixed_precision(device: torch.device, dtype: torch.dtype) -> torch.autocast:
    """Run matrix products in `dtype`. Sums and normalisation stay in float32."""
    return torch.autocast(device.type, torch.bfloat16, enabled=dtype == torch.bfloat16)
