"""War Beat over WebSockets. Each match, and each replay being watched, has a process."""
