"""Nested dataclasses of arrays on disk, as JSON beside npy files: nothing that could run code."""

import json
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import numpy as np

T = TypeVar("T")
_FILE = "model.json"


def save_model(model: object, folder: Path) -> None:
    arrays: list[np.ndarray] = []

    def plain(part: Any) -> object:
        if is_dataclass(part):
            return {field.name: getattr(part, field.name) for field in fields(part)}
        arrays.append(part)
        return f"{len(arrays)}.npy"

    folder.mkdir()
    (folder / _FILE).write_text(json.dumps(model, default=plain), encoding="utf-8")
    for number, array in enumerate(arrays, start=1):
        np.save(folder / f"{number}.npy", np.ascontiguousarray(array))


def load_model(kind: type[T], folder: Path) -> T:
    def build(kind: Any, part: Any) -> Any:
        if isinstance(kind, type) and is_dataclass(kind):
            return kind(**{n: build(hint, part[n]) for n, hint in get_type_hints(kind).items()})
        if get_origin(kind) is dict:
            return {key: build(get_args(kind)[1], value) for key, value in part.items()}
        return map_array(folder / Path(part).name) if isinstance(part, str) else part

    model: T = build(kind, json.loads((folder / _FILE).read_bytes()))
    return model


def map_array(path: Path) -> np.ndarray:
    """Mapped, not read, so that workers share one copy."""
    return np.asarray(np.load(path, mmap_mode="r"))
