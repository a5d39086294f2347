"""``foretype-model proofread``: what the editor would underline in some files."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

import regex
import typer

from foretype import Predictor
from foretype.base.errors import ForetypeError
from foretype.base.plurals import counted
from foretype_builder.commands import common, inputs
from foretype_builder.commands.models import open_predictor, resolve_model
from foretype_builder.corpus.reading import Options, Reader
from foretype_builder.corpus.sources import File
from foretype_builder.recipe import Layout

MAX_CHARACTERS = 20_000_000  # in one file


def proofread(
    files: Annotated[list[Path], typer.Argument(help="Text or documents; - is standard input.")],
    model: common.ModelOption = None,
    topic: common.TopicOption = None,
    boost: common.BoostOption = None,
    encoding: inputs.EncodingOption = None,
    as_json: common.JsonOption = False,
) -> None:
    """List the likely mistakes in each file, with their fixes. No file is changed."""
    texts = {file: _read(file, encoding) for file in files}  # a bad file stops it before any work
    path = resolve_model(model)
    with open_predictor(path, boost, topic, False) as predictor:
        # Standard output has only the findings, so that other programs can read it.
        common.errors.print(common.printable(f"Model: {path}"))
        rows = (row for file, text in texts.items() for row in _rows(predictor, file, text))
        if as_json:
            common.print_json(list(rows))
            return
        count = 0
        for row in rows:
            count += 1
            change = _change(row["text"], row["suggestions"])
            place = f"{row['file']}:{row['line']}:{row['column']}"
            common.console.print(common.printable(f"{place}: {row['kind']}: {change}"))
    common.errors.print(f"{counted(count, 'finding')}." if count else "No findings.")


def _change(text: str, fixes: Sequence[str]) -> str:
    """A finding's text and its fixes, in words where either is empty."""
    if not text:
        return "insert " + " or ".join(f'"{fix.strip() or fix}"' for fix in fixes)
    if fixes and not fixes[0]:
        return f'delete "{text.strip()}"'
    return f"{text} -> {', '.join(fixes)}" if fixes else text


def _read(file: Path, encoding: str | None) -> str:
    """The prose of a document or a mail, or any other text with its lines as they stand."""
    reader = Reader(File(file), Options(encoding, Layout.TEXT))
    text = "".join(reader.blocks())
    inputs.report_guess(reader)
    if len(text) > MAX_CHARACTERS:
        raise ForetypeError(f"{file} has over {MAX_CHARACTERS:,} characters. Split it into parts.")
    return text


def _rows(predictor: Predictor, file: Path, text: str) -> Iterator[dict[str, Any]]:
    """Each finding, with its place. Lines and columns count from 1, and offsets from 0."""
    line_starts = [0, *(match.end() for match in regex.finditer("\n", text))]
    for finding in predictor.findings(text):
        line = bisect_right(line_starts, finding.start)
        yield {
            "file": str(file),
            "line": line,
            "column": finding.start - line_starts[line - 1] + 1,
            "start": finding.start,
            "end": finding.end,
            "text": text[finding.start : finding.end],
            "kind": finding.kind,
            "suggestions": finding.suggestions,
            "sure": finding.sure,
        }
