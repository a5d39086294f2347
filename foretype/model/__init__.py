"""Reading a model file."""

from foretype.model.file import ModelFile, is_model
from foretype.model.ngrams import Model, ModelDistribution
from foretype.model.shipped import is_shipped, is_unpacked, shipped_model
from foretype.model.vocabulary import Vocabulary

__all__ = [
    "Model",
    "ModelDistribution",
    "ModelFile",
    "Vocabulary",
    "is_model",
    "is_shipped",
    "is_unpacked",
    "shipped_model",
]
