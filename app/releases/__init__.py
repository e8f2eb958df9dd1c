"""Releases at rest in the store, and open in a server."""
