import os
import shutil
import subprocess

import pytest

from tests.app.conftest import *  # noqa: F403  (the app's fixtures)
from tests.app.processes import PEERMAP


@pytest.fixture(scope="session")
def seconds():
    """How long the longest test runs. The others scale with it."""
    return float(os.environ.get("PEERMAP_SOAK_SECONDS", "600"))


@pytest.fixture
def small_disk(settings):
    """Puts PEERMAP_HOME on a file system of its own, and returns a function that fills it."""
    settings.home.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=256m", "tmpfs", settings.home]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("mounting a small file system needs root on Linux")

    def fill(leaving=0):
        filler = settings.home / "filler"
        filler.unlink(missing_ok=True)
        with filler.open("wb") as file:
            os.posix_fallocate(file.fileno(), 0, shutil.disk_usage(filler).free - leaving)
        return filler

    yield fill
    subprocess.run(["umount", "--lazy", settings.home], check=True)


@pytest.fixture
def train_command(data_folder, encoder_folder):
    return [PEERMAP, "train", data_folder, "--encoder", encoder_folder]
