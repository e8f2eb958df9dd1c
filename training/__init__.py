"""Offline work: reading and fetching data, fitting, evaluation and export."""
