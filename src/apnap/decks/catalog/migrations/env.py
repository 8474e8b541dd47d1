"""Run by Alembic, inside the transaction that `Database` has begun."""

from alembic import context

from apnap.decks.catalog.database import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
