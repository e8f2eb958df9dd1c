"""Alembic's entry. `app.database.connection` hands it a locked connection in a transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
