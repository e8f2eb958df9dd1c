import itertools

import pytest

from training.data.folder import read_dataset

COMPANIES = """ticker,market,name
0050,JP,Yuanta
130A,JP,Veritas
7203,JP,Toyota
BRK-B,US,Berkshire
NA,US,Nano Labs
TRUE,US,TrueCar
"""


@pytest.fixture
def folder(tmp_path):
    """Write a new data folder. `edges="..."` is edges.csv; `files` gives whole names."""
    numbers = itertools.count()

    def write(files=(), *, companies=COMPANIES, **tables):
        path = tmp_path / f"data{next(numbers)}"
        path.mkdir()
        named = {f"{name}.csv": text for name, text in {"companies": companies, **tables}.items()}
        for name, content in {**named, **dict(files)}.items():
            if content is not None:
                (path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(folder):
    return lambda *files, **tables: read_dataset([folder(*files, **tables)])
