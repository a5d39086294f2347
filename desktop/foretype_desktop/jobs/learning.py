"""The jobs that add to the profile; their work is in the builder's package."""

from foretype_builder.learning import Outcome, import_words, learn_from

__all__ = ["Outcome", "import_words", "learn_from"]
