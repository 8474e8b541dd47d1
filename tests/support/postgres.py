"""Databases of their own for tests that share a PostgreSQL server."""

import uuid
from contextlib import contextmanager

import sqlalchemy as sa


@contextmanager
def empty_database(server):
    url, name = sa.make_url(server), f"apnap_{uuid.uuid4().hex}"
    engine = sa.create_engine(
        url.set(drivername="postgresql+psycopg"),
        isolation_level="AUTOCOMMIT",
        poolclass=sa.NullPool,
    )
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield url.set(database=name).render_as_string(hide_password=False)
        finally:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
