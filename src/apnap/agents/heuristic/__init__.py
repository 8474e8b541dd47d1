"""A player by rules of thumb. It reads public zones and its own hand, and never looks ahead."""
