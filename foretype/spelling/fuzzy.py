"""RapidFuzz's edit distances, imported on first use: the first chips need none of them."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rapidfuzz.distance import OSA, Levenshtein
    from rapidfuzz.process import cdist, extract

__all__ = ["OSA", "Levenshtein", "cdist", "extract"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(name)
    from rapidfuzz import distance, process

    globals()[name] = getattr(process if name.islower() else distance, name)
    return globals()[name]
