"""The Comprehensive Rules, one subject a file."""
