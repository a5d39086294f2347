"""Reading a model file."""

from foretype.model.connection import is_model
from foretype.model.converted import convert, erase_copies, needs_conversion, remove_stale_copies
from foretype.model.file import ModelFile
from foretype.model.ngrams import Model, ModelDistribution
from foretype.model.shipped import is_shipped, is_unpacked, shipped_model
from foretype.model.vocabulary import Vocabulary

__all__ = [
    "Model",
    "ModelDistribution",
    "ModelFile",
    "Vocabulary",
    "convert",
    "erase_copies",
    "is_model",
    "is_shipped",
    "is_unpacked",
    "needs_conversion",
    "remove_stale_copies",
    "shipped_model",
]
