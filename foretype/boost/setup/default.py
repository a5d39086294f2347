"""Whether the boost is for this computer, where the user has not said."""

import psutil

from foretype.boost.setup.libraries import has_libraries

LEAST_MEMORY = 4 * 10**9  # bytes; a computer that is sold with 4 GB reports a little more


def suits_this_computer() -> bool:
    """Whether the default boost can run here, and leaves room for the user's other programs."""
    return has_libraries() and psutil.virtual_memory().total >= LEAST_MEMORY
