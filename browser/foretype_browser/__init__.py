"""Foretype in the browser: an extension, and the host process that it talks to.

The extension reports what a text field holds and draws what it is told. All typing rules run in
the host, on the same engine and session as the editor's.
"""
