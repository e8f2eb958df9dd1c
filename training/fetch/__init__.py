"""Public sources, each fetched into tables of its own beside the user's."""
