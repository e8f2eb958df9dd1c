"""Settings of the interpreter for a process that only serves."""

import gc
import sys


class _WithoutPandas:
    """pyarrow imports pandas wherever it is installed, and manages as well without."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("Serving does not load pandas.", name=name)


def lighten_process() -> None:
    """Call once the modules are imported, and before any release is opened."""
    sys.meta_path.insert(0, _WithoutPandas())
    gc.freeze()  # so that no collection stalls a request by walking every imported module
