"""The errors that Foretype shows to people."""


class ForetypeError(Exception):
    """A failure whose message names the cause and, where there is one, the remedy."""


class ModelError(ForetypeError):
    """A model file is missing, damaged, foreign or newer than this release."""
