from itertools import pairwise

import numpy as np

from foretype.boost.window import LONGEST, LOOKAHEAD, SHORTEST, window_starts

ENDS_SENTENCE = np.arange(1000) < 50
TEXT = np.random.default_rng(4).integers(0, 1000, 2500).tolist()


def starts(length, given=900):
    """The two starts as places in the whole text, when only its end is given."""
    cut = max(0, length - given)
    return tuple(cut + start for start in window_starts(TEXT[cut:length], ENDS_SENTENCE))


def test_a_text_that_fits_is_read_whole():
    assert starts(0) == starts(100) == (0, 0)
    assert starts(LONGEST)[0] == 0


def test_the_window_is_bounded_slides_seldom_and_says_so_beforehand():
    windows = {length: starts(length) for length in range(LONGEST, len(TEXT))}
    assert all(SHORTEST <= length - start <= LONGEST for length, (start, _) in windows.items())
    slides = [(old, new) for old, new in pairwise(windows.values()) if old[0] != new[0]]
    assert 0 < len(slides) < len(windows) / LOOKAHEAD / 1.5
    assert all(old[1] == new[0] and ENDS_SENTENCE[TEXT[new[0] - 1]] for old, new in slides)


def test_the_window_does_not_depend_on_how_much_earlier_text_is_given():
    assert all(starts(n, given=600) == starts(n, given=1000) for n in range(1000, 2000, 37))
