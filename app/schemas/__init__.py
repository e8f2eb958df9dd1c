"""Requests, as pydantic models, and replies, as typed dictionaries that orjson writes."""
