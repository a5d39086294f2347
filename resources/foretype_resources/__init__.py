"""Data that ships with Foretype: the English model, word lists and the icon."""

from pathlib import Path

FOLDER = Path(__file__).parent
