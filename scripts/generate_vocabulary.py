"""Rewrite the vocabulary page and the card JSON Schema from the engine's words.

PYTHONPATH=src python scripts/generate_vocabulary.py
"""

from pathlib import Path

from apnap.core.files import write_text
from apnap.formats.card_json.reference import vocabulary_page
from apnap.formats.card_json.schema import card_schema
from apnap.formats.strict_json import format_json

if __name__ == "__main__":
    docs = Path(__file__).parent.parent / "docs"
    write_text(docs / "vocabulary.md", vocabulary_page())
    write_text(docs / "cards.schema.json", format_json(card_schema()))
