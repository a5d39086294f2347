"""The boost's models, for a front end that lets the user fetch and remove them."""

from foretype.boost.setup.catalogue import DEFAULT, LICENCE, MEGABYTE, MODELS, ModelSpec
from foretype.boost.setup.install import install
from foretype.boost.setup.store import is_built_in, is_installed, is_removable, remove

__all__ = [
    "DEFAULT",
    "LICENCE",
    "MEGABYTE",
    "MODELS",
    "ModelSpec",
    "install",
    "is_built_in",
    "is_installed",
    "is_removable",
    "remove",
]
