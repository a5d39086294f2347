"""What Foretype knows about its writer: their n-grams, their words and their rules.

Text goes through ``masking`` and ``learning`` to become ``counts``. ``user_counts`` holds them for
``adaptation``, and ``write_queue`` hands them to ``database``. ``profile`` ties these together.
"""

from foretype.profile.entries import Entry, Status
from foretype.profile.profile import Profile

__all__ = ["Entry", "Profile", "Status"]
