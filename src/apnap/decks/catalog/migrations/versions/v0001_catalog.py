"""The catalog: imports, cards and printings."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
    op.create_table(
        "catalog_imports",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        *_required(sa.Text(), "source"),
        *_required(sa.Date(), "date"),
        *_required(sa.JSON(), "formats", "validators"),
        *_required(sa.Integer(), "printings"),
    )
    op.create_table(
        "catalog_cards",
        sa.Column("oracle_id", key, primary_key=True),
        *_required(key, "printing_id"),
        *_required(sa.Text(), "name", "full_name", "layout", "mana_cost", "type_line"),
        *_required(sa.Text(), "oracle_text", "colors", "color_identity"),
        *_required(sa.Boolean(), "is_extra"),
        *_required(sa.Double(), "mana_value"),
        *_required(sa.JSON(), "legalities"),
        sa.Column("first_released", sa.Date),
        *_required(key, "name_key", "full_name_key", "cost_key", "type_key", "text_key"),
        sa.Index("ix_catalog_cards_name_key", "name_key"),
        sa.Index("ix_catalog_cards_full_name_key", "full_name_key"),
    )
    op.create_table(
        "catalog_printings",
        sa.Column("id", key, primary_key=True),
        sa.Column("oracle_id", key, sa.ForeignKey("catalog_cards.oracle_id"), nullable=False),
        *_required(sa.Integer(), "import_id"),
        *_required(sa.Text(), "set_code", "collector_number", "lang", "rarity"),
        sa.Column("released", sa.Date),
        *_required(sa.Text(), "raw"),  # Last, so that SQLite reads the others without it.
        sa.Index("ix_catalog_printings_card", "oracle_id", "released"),
        sa.Index("ix_catalog_printings_import_id", "import_id"),
        sa.Index("ix_catalog_printings_set_code", "set_code"),
    )


def _required(kind: sa.types.TypeEngine[Any], *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]
