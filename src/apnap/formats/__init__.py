"""Text to typed values and back: Forge scripts, card JSON, deck lists, positions and saves."""
