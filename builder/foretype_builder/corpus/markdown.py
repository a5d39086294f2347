"""The prose of Markdown, and of its dialects R Markdown, Quarto and MDX."""

import re

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from foretype_builder.corpus.errors import check_marks
from foretype_builder.corpus.markup import html_paragraphs

MAX_MARKS = 500_000  # line breaks and marks, each of which costs up to 3 KB

# The code that the dialects add, which CommonMark would take for prose.
_DIALECT_CODE = re.compile(
    r"""(?P<fenced>^(?P<fence>```+|~~~+)[^`\n]*\n(?s:.*?)(?:^(?P=fence)|\Z))  # left to the parser
    | \A\+\+\+\n(?s:.{0,5000}?)\n\+\+\+$                        # front matter in TOML
    | ^import\ (?:(?:\{[^{}]{0,999}\}|[^\n]{0,200}?)\ from\ )?['"][^\n'"]+['"];?$
    | ^export\ (?:const|default|function|let|\{).*(?:\n.+)*       # MDX: up to a blank line
    | </?[A-Z][a-z]\w*(?:\s+\w+=(?:=>|[^<>]){0,999})?\ ?/?>       # an MDX component
    | \{/\*[^{}]{0,999}\*/\} | \{\{<[^{}]{0,999}>\}\}             # a comment, a shortcode
    | ^:::.* | \{[\#.][a-z][^{}\n]{0,200}\}                       # Pandoc's blocks and attributes
    | (?<!`)`(?:r|\{\w+\})\ [^`\n]{1,999}`                        # code that is run in a sentence
    | ^\$\$[^$]{1,5000}\$\$                                       # a formula
    """,
    re.MULTILINE | re.VERBOSE,
)


def markdown_paragraphs(markdown: str) -> list[str]:
    """The paragraphs of a Markdown file, without its front matter and blocks of code."""
    check_marks(sum(map(markdown.count, "\n\r*_[<>|`~&\\")), MAX_MARKS)
    prose = _DIALECT_CODE.sub(r"\g<fenced>", markdown.replace("\r\n", "\n").lstrip("\n"))
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return html_paragraphs(parser.use(front_matter_plugin).use(footnote_plugin).render(prose))
