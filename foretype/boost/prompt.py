"""The text as the network is shown it."""

import regex

from foretype.text.tokens import APOSTROPHES, HYPHENS, LINE_BREAKS

# The models learned mostly from textbooks and web pages, and expect a text to start like one.
# These lines go before every text, to say that it is more likely a person's everyday writing.
# They add 1.5 points of top-1 on single lines and make no difference in a long text, so one cache
# serves both. Twice as many lines add nothing.
PRIMER = """\
Random lines from e-mails, tweets, blogs and news:
Thanks, I'll let you know.
lol can't wait!
He said Tuesday that no decision had been made.
Can you send me a copy?
Have a great day :)
I am not sure. We should talk about it.
"""

_APOSTROPHE = regex.compile(rf"(?<=\p{{L}})[{APOSTROPHES}]")
_SURROGATE = regex.compile(r"[\ud800-\udfff]")
_BREAK = regex.compile(rf"[{LINE_BREAKS}]")
# The next word follows with no space in a compound, and after an opening mark.
_TOUCHES = regex.compile(
    rf"""(?r)(?:[(\[{{“‘«/–—{regex.escape(HYPHENS)}]|(?:^|[\s(\[])["'*_]+)\Z"""
)


def prompt_for(text: str) -> tuple[str, str]:
    """``text`` in its plainest form, and the gap (a space or nothing) before the next word.

    The gap belongs to the next word's first token, so the text is given without it. Runs of
    white space become one space or line break, because the last of a run is tokenised apart.
    """
    *earlier, last = _BREAK.split(_plain_characters(text))
    lines = [" ".join(words) for line in earlier if (words := line.split())]
    prompt = "\n".join([*lines, " ".join(last.split())])
    touches = not last.strip() or (not last[-1].isspace() and _TOUCHES.search(last))
    return prompt, "" if touches else " "


def ending_for(text: str) -> str:
    """The plainest form of ``text``, which follows a prompt, up to the end of its first line."""
    return " ".join(_BREAK.split(_plain_characters(text))[0].split())


def _plain_characters(text: str) -> str:
    return _APOSTROPHE.sub("'", _SURROGATE.sub("\ufffd", text))
