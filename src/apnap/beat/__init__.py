"""War Beat: Magic in real time on a hex map. See docs/war-beat.md."""
