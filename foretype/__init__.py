"""The prediction engine: text in, suggestions and edits out."""

from typing import TYPE_CHECKING

from foretype.base.errors import ForetypeError, ModelError
from foretype.base.suggestion import Finding, FindingKind, Kind, Suggestion

if TYPE_CHECKING:
    from foretype.predictor import Predictor

__version__ = "3.0.0"
__all__ = [
    "Finding",
    "FindingKind",
    "ForetypeError",
    "Kind",
    "ModelError",
    "Predictor",
    "Suggestion",
]


def __getattr__(name: str) -> object:
    """Import the engine on first use, so that the builder's workers start without it."""
    if name != "Predictor":
        raise AttributeError(name)
    from foretype.predictor import Predictor

    return Predictor
