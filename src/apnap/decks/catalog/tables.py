"""The catalog's tables as they are today. A test holds them equal to what the migrations make."""

from apnap.core.extras import extra

with extra("catalog"):
    import sqlalchemy as sa

# Compared byte by byte, so that both databases sort alike.
_Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")

metadata = sa.MetaData()

# Each bulk file from which printings remain.
imports = sa.Table(
    "catalog_imports",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("source", sa.Text, nullable=False),
    sa.Column("date", sa.Date, nullable=False),
    sa.Column("formats", sa.JSON, nullable=False),
    sa.Column("printings", sa.Integer, nullable=False),
    # What tells that the file has not changed: `updated_at`, ETags or a checksum.
    sa.Column("validators", sa.JSON, nullable=False),
)

# One row an Oracle id. Its text is that of `printing_id`, whose raw JSON is thus the card's too.
cards = sa.Table(
    "catalog_cards",
    metadata,
    sa.Column("oracle_id", _Key, primary_key=True),
    sa.Column("printing_id", _Key, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("full_name", sa.Text, nullable=False),
    sa.Column("layout", sa.Text, nullable=False),
    sa.Column("is_extra", sa.Boolean, nullable=False),
    sa.Column("mana_cost", sa.Text, nullable=False),
    sa.Column("mana_value", sa.Double, nullable=False),
    sa.Column("type_line", sa.Text, nullable=False),
    sa.Column("oracle_text", sa.Text, nullable=False),
    sa.Column("colors", sa.Text, nullable=False),
    sa.Column("color_identity", sa.Text, nullable=False),
    sa.Column("legalities", sa.JSON, nullable=False),
    sa.Column("first_released", sa.Date),
    # The forms that are searched, as `keys.py` makes them.
    sa.Column("name_key", _Key, nullable=False, index=True),
    sa.Column("full_name_key", _Key, nullable=False, index=True),
    sa.Column("cost_key", _Key, nullable=False),
    sa.Column("type_key", _Key, nullable=False),
    sa.Column("text_key", _Key, nullable=False),
)

printings = sa.Table(
    "catalog_printings",
    metadata,
    sa.Column("id", _Key, primary_key=True),
    sa.Column("oracle_id", _Key, sa.ForeignKey(cards.c.oracle_id), nullable=False),
    sa.Column("import_id", sa.Integer, nullable=False, index=True),
    sa.Column("set_code", sa.Text, nullable=False, index=True),
    sa.Column("collector_number", sa.Text, nullable=False),
    sa.Column("lang", sa.Text, nullable=False),
    sa.Column("rarity", sa.Text, nullable=False),
    sa.Column("released", sa.Date),
    sa.Column("raw", sa.Text, nullable=False),
    sa.Index("ix_catalog_printings_card", "oracle_id", "released"),
)
