"""The answers to queries: plain functions from a release and a request to a reply."""
