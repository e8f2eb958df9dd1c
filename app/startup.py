"""Settings of the interpreter for a process that only serves."""

import gc
import sys


def lighten_process() -> None:
    """Call once the modules are imported, and before any release is opened."""
    # pyarrow imports pandas wherever it is installed, and manages as well without.
    sys.modules.setdefault("pandas", None)  # type: ignore[arg-type]
    gc.freeze()  # so that no collection stalls a request by walking every imported module
