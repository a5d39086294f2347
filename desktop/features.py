"""The features that are built on the window. Each adds its own menu items."""

from desktop.boost.controller import Booster
from desktop.inspector import Inspector
from desktop.learning.controller import Learning
from desktop.models.controller import Models
from desktop.window import Window


def add_features(window: Window) -> None:
    """Build each feature; the window keeps them alive."""
    Learning(window)
    Models(window)
    Booster(window)
    Inspector(window)
