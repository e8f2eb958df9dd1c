"""The company graph: causal chains from reports, and mentions from news."""
