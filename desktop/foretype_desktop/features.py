"""The features that are built on the window. Each adds its own menu items."""

from foretype_desktop.inspector import Inspector
from foretype_desktop.menus.boost import Booster
from foretype_desktop.menus.model import Models
from foretype_desktop.menus.words import Learning
from foretype_desktop.window import Window


def add_features(window: Window) -> None:
    """Build each feature; the window keeps them alive."""
    Learning(window)
    Models(window)
    Booster(window)
    Inspector(window)
