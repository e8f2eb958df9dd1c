"""Each measure takes a `Trial`, and yields observations of whatever its data allows."""
