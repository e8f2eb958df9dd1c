"""Funds: a theme's companies, weighted, saved in versions and rebalanced."""
