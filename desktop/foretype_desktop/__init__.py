"""The editor: it shows state and applies edits, and decides nothing about language."""
