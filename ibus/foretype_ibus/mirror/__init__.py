"""Keeps another program's text whole while a session works on a copy of it."""
