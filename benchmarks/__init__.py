"""Peermap timed beside what users would otherwise build. `make bench` runs them all."""

import app  # noqa: F401  (it turns off ONNX Runtime's telemetry)
