"""Domain-adaptive pre-training of an encoder on financial reports."""
