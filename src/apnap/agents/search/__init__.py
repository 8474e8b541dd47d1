"""Looking ahead, by choose and undo."""
