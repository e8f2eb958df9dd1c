import re
import subprocess
import sys

import numpy as np

from app.settings import Settings
from tests.app.processes import PEERMAP, environment


def test_two_processes_share_the_encoding_and_give_the_same_release(
    data_folder, encoder_folder, release, tmp_path
):
    torchrun = ["torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]
    workers = ["--nproc-per-node=2", "--no-python", PEERMAP, "train", data_folder]
    result = subprocess.run(
        [sys.executable, "-m", *torchrun, *workers, "--encoder", encoder_folder],
        env=environment(Settings(home=tmp_path, database_url=None)),
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert result.returncode == 0, result.stderr
    shares = re.findall(r"Encoding \d+ of (\d+) texts", result.stderr)
    assert len(set(shares)) == 2
    (vectors,) = tmp_path.glob("releases/*/vectors.npy")
    ours, theirs = np.load(vectors), release.space.vectors
    # torchrun allows a process one thread, which rounds sums otherwise and may turn an axis.
    np.testing.assert_allclose(ours @ ours.T, theirs @ theirs.T, atol=0.02)
