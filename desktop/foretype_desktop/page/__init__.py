"""One document on screen: the text, its chips and its underlines."""

from foretype_desktop.page.page import Page

__all__ = ["Page"]
