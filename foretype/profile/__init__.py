"""What Foretype knows about its writer: their n-grams, their words and their rules.

Text goes through ``secrets`` and ``lesson`` to become ``counts``. ``memory`` holds the counts for
``forecast``, and ``writer`` hands them to ``store``. ``profile`` ties these together.
"""

from foretype.profile.entries import Entry, Status
from foretype.profile.profile import Profile

__all__ = ["Entry", "Profile", "Status"]
