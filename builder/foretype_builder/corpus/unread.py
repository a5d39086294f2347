"""Names the formats that are not read, each with the step that makes it readable."""

import re

from foretype.text.decoding import detect_media_type
from foretype_builder.corpus.errors import RefusedError

_AS_CSV = "Save it as CSV."
_AS_DOCX = "Save it as .docx or as plain text."
_EXPORT_TABLE = "Export the table that has the text as CSV."
_UNPACK = "Unpack it first."
_COPY = "Copy its prose into a plain text file."
_NO_TEXT = "It holds no text to read."

# What a file is and what helps, then the endings and media types that show it.
_BINARY = (
    ("an Excel workbook", _AS_CSV, ".xlsx .xlsm .xlsb .xls spreadsheetml"),
    ("a spreadsheet", _AS_CSV, ".ods .numbers opendocument.spreadsheet"),
    ("a presentation", "Export it as PDF.", ".pptx .ppt .odp .key presentation"),
    ("a Word 97-2003 document", _AS_DOCX, ".doc .dot"),
    ("an Apple Pages document", "Export it as Word or as plain text.", ".pages"),
    ("a word processor's document", _AS_DOCX, ".wpd .wps .hwp .one .xps"),
    ("an Outlook mail file", "Save the mails as .eml or .mbox.", ".msg .pst .ost .olm"),
    ("a Kindle or DjVu book", "Convert it to EPUB.", ".mobi .azw .azw3 .kfx .djvu"),
    ("an SQLite database", _EXPORT_TABLE, "sqlite3"),
    ("a database", _EXPORT_TABLE, ".db .mdb .accdb .dbf .duckdb .odb"),
    ("a Parquet or Arrow table", _AS_CSV, ".parquet .feather .arrow parquet arrow"),
    ("a data file of R, Python, SPSS or Stata", _AS_CSV, ".rds .rdata .rda .pkl .sav .dta"),
    ("a binary language model", "Build from its text or its counts.", ".klm .binary .gguf .onnx"),
    ("an image", "If it shows text, run it through text recognition (OCR).", "image/"),
    ("audio", "Use a transcript of it.", ".mp3 .opus .m4a .aac .amr audio/"),
    ("a video", "Use its subtitles, or a transcript.", ".mkv .mpg .wmv video/"),
    ("a tar archive", _UNPACK, ".tar .tgz x-tar"),
    ("an archive", _UNPACK, "zip x-xz x-7z rar zstd"),
    ("a font", _NO_TEXT, "font/"),
    ("a program", _NO_TEXT, "x-elf executable mach-binary wasm java"),
)
# The same for files that are text, but not prose; then a pattern for how they start.
_TEXTUAL = (
    (
        *("an ARPA language model", "Build from the text or the counts that it was made of."),
        *(".arpa", r"(?m:^\\data\\\s+ngram +1 ?=)"),
    ),
    ("a Jupyter notebook", "Export it as Markdown.", ".ipynb", r'\A\{\s*"cells"\s*:'),
    ("LaTeX", "Use the PDF that is made from it.", ".tex .bib", r"(?m:^\\documentclass\b)"),
    ("PostScript", "Convert it to PDF.", ".eps", r"\A%!PS"),
    ("a calendar or an address book", _COPY, ".ics .vcf", r"\ABEGIN:V(?:CALENDAR|CARD)"),
    ("a database dump", _EXPORT_TABLE, ".sql", r"(?m:^(?:CREATE TABLE|INSERT INTO) \S+ ?[(V])"),
    ("a CoNLL treebank", "Use its sentences as text.", ".conllu .conll", r"(?m:^1(?:\t.+?){9}$)"),
    (
        "a Telegram chat in HTML",
        "Export it as JSON.",
        "",
        r'<div class="page_wrap">\s*<div class="page_h',
    ),
    (
        *("a list of probabilities or vectors", "Scale them to whole counts, or use the text."),
        *(".vec", r"\A(?:[^\d\n]{1,60}(?:[ \t](?:-\d+|0)\.\d+(?:e-\d+)?)+\n){3}"),
    ),
    ("fastText's labelled text", "Take off the labels.", "", r"\A__label__"),
    ("SubStation subtitles", "Save them as .srt.", ".ass .ssa", r"\A\[Script Info\]"),
    ("an SVG image", _NO_TEXT, ".svg", r"\A<svg\b"),
    (
        *("source code or settings", _COPY),
        *(".py .js .css .java .cpp .c .h .r .rb .php .bat .toml .yaml .yml .ini", r"\A#!/"),
    ),
)
_XML = re.compile(r'\s*<(?:\?xml\b|\w+ [\w:]+="|(\w{2,30})>\s*<(?s:.*)</\1>)')


def refuse_binary(head: bytes, suffix: str) -> RefusedError:
    """The refusal of a file that is not text."""
    media_type = detect_media_type(head)
    for is_named in (True, False):  # the ending is the more exact: many formats are zip archives
        for name, step, signs in _BINARY:
            types = [sign for sign in signs.split() if not sign.startswith(".")]
            if suffix in signs.split() if is_named else any(sign in media_type for sign in types):
                return RefusedError(f"It is {name}.", step)
    return RefusedError(
        "It is binary, or text in an encoding that could not be told.",
        "If it is text, save it as UTF-8.",
        "If it is text, name its encoding with --encoding.",
    )


def check_prose(sample: str, suffix: str, is_page: bool) -> None:
    """Refuse text that is a format which is not read. A web page may quote such formats."""
    found = [
        (name, step)
        for name, step, suffixes, start in _TEXTUAL
        if (suffix and suffix in suffixes.split())
        or (is_page == ("HTML" in name) and re.search(start, sample[:2000]))
    ]
    if not is_page and (suffix == ".xml" or _XML.match(sample)):
        found.append(("XML", _COPY))
    for name, step in found:
        raise RefusedError(
            f"It is {name}.", step, f"{step} To read it as it stands, give --layout text."
        )
