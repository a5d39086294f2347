"""Tells prose from addresses, file names and code, which are never corrected or underlined."""

from collections.abc import Iterator

import regex

from foretype.text.tokens import LONGEST_WORD

_LETTER = r"\p{L}\p{M}"
# Markdown's code. A fence runs to its closing fence or to the end of the text. Backticks run to as
# many more on their line. Until those are typed they reach 80 characters, so that a stray one does
# not hide a paragraph; and one that follows a letter opens nothing, as in "don`t".
_CODE = regex.compile(
    r"""
      ^ [ \t>]{0,12} (?P<fence> `{3,}+ (?! [^\n`]*+ ` ) | ~{3,}+ (?! [^\n~]*+ ~ ) )
      (?s:.*?) (?: \n [ \t>]{0,12} (?P=fence) [`~]*+ | \Z )
    | (?<! [\w`] ) (?P<ticks> `++ ) (?: .{0,1000}? (?<!`) (?P=ticks) (?!`) | (?! [\s"] ) .{0,80} )
    """,
    regex.VERBOSE | regex.MULTILINE,
)
# What makes a run of non-spaces an address, a path, a number or code.
_NOT_WORDS = regex.compile(
    rf"""
      [\d\\=<>{{}}|$%^~+&@\#\ufffd] | \w [.:] \w | ^ [-.:] \w | ^ -- \w | :: | \w \( \)
    | [{_LETTER}] [_*()\[\]]++ [{_LETTER}]                     # "snake_case", "[s]uch"
    | ^ __ [\p{{Ll}}]++ __ \W*+ $
    | (?<! [{_LETTER}] ) / | / (?! [{_LETTER}] ) | / .* /      # but for a lone slash between words
    """,
    regex.VERBOSE,
)
_STATEMENT = regex.compile(r"[={}]|\w[(\[]")
_REACH = 4 * LONGEST_WORD


def is_prose(text: str, start: int, end: int) -> bool:
    """Whether the word at ``text[start:end]`` is prose. Its own characters are not judged."""
    before, after = text[max(0, start - _REACH) : start], text[end : end + _REACH]
    run = f"{before}.".split()[-1][:-1] + "word" + f".{after}".split()[0][1:]
    return not _NOT_WORDS.search(run.replace("~~", "")) and not is_in_code(text[:end])


def is_in_code(before: str) -> bool:
    """Whether ``before`` ends within backticks or a fenced block."""
    return any(end == len(before) for _, end in code_spans(before))


def is_like_code(line: str) -> bool:
    """Whether a line outside any fence has the marks of a program."""
    return _STATEMENT.search(line) is not None


def code_spans(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch in backticks or a fenced block, marks included."""
    if "`" in text or "~~~" in text:
        yield from (match.span() for match in _CODE.finditer(text))
