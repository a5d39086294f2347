"""The features that are built on the window. Each adds its own menu items."""

from desktop.learning.controller import Learning
from desktop.models.controller import Models
from desktop.window import Window


def add_features(window: Window) -> None:
    """Build each feature; the window keeps them alive."""
    Learning(window)
    Models(window)
