"""Pure ASGI middleware: it runs on every search, so it makes no Request and no task."""
