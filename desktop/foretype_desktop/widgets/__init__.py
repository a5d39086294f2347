"""The window's small parts, and their colours."""
