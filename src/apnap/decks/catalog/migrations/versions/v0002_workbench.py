"""The workbench: the decks, games and runs that it keeps, and their large parts."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "workbench_items",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False, index=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("saved", sa.Text, nullable=False),
        sa.Column("summary", sa.JSON, nullable=False),
        sqlite_autoincrement=True,
    )
    owner = sa.ForeignKey("workbench_items.id", ondelete="CASCADE")
    op.create_table(
        "workbench_parts",
        sa.Column("item_id", sa.Integer, owner, primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
