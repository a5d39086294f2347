"""What Foretype knows about its user: their n-grams, sentences, words and rules.

``learning`` turns text into ``counts`` and ``sentences``. ``adaptation`` mixes the counts with the
model, and ``passages`` picks sentences for the boost to read. ``write_queue`` hands each change to
``database``. ``profile`` ties these together.
"""

from foretype.profile.entries import Entry, Status
from foretype.profile.profile import Profile

__all__ = ["Entry", "Profile", "Status"]
