"""`Defined$` selectors."""

from apnap.engine.mechanics.selectors import SOURCE, YOU
from apnap.formats.forge.translate.registry import defined_objects, defined_players

defined_objects.constants({"Self": SOURCE})
defined_players.constants({"You": YOU})
