"""The errors that Foretype shows to people."""


class ForetypeError(Exception):
    """A failure whose message names the cause and, where there is one, the remedy."""


class ModelError(ForetypeError):
    """A model file is missing, damaged, foreign or newer than this release."""


def reason(error: Exception) -> str:
    """Why something failed, as a sentence."""
    return f"{error.strerror}." if isinstance(error, OSError) and error.strerror else str(error)
