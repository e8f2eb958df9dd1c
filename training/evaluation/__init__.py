"""`peermap evaluate`: fit with labels held out, then score the served rankings beside baselines."""
