"""Lets a session work in another program's text field without harming the text.

The session edits a copy of the text, which is called the mirror. Start with ``reconciler``.
"""
