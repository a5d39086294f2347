"""Reading a model file."""

from foretype.model.connection import is_model
from foretype.model.converted import convert, erase_copies, needs_conversion, remove_stale_copies
from foretype.model.file import ModelFile
from foretype.model.ngrams import Model, ModelDistribution
from foretype.model.shipped import (
    SHIPPED_LANGUAGES,
    is_shipped,
    is_unpacked,
    model_path,
    named_language,
    shipped_language,
    shipped_model,
)
from foretype.model.vocabulary import Vocabulary

__all__ = [
    "SHIPPED_LANGUAGES",
    "Model",
    "ModelDistribution",
    "ModelFile",
    "Vocabulary",
    "convert",
    "erase_copies",
    "is_model",
    "is_shipped",
    "is_unpacked",
    "model_path",
    "named_language",
    "needs_conversion",
    "remove_stale_copies",
    "shipped_language",
    "shipped_model",
]
