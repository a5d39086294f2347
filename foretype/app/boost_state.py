"""The states of the boost, in the words of the status bar."""

from enum import StrEnum


class BoostState(StrEnum):
    """How the boost is doing, as the user is told."""

    OFF = ""
    STARTING = "Boost starting…"
    ON = "Boost on"
    ENGLISH_ONLY = "Boost off: English only"
    PAUSED = "Boost paused: computer busy"
    TOO_SLOW = "Boost off: too slow"
    FAILED = "Boost off: it failed"
