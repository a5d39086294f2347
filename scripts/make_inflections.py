"""Make the table of English word forms in the resources. NOTICE.md credits its source.

    pip install --no-deps lemminflect==0.2.3
    python scripts/make_inflections.py

Only the package's data is taken, and of that only the words that Foretype's dictionary has.
"""

import csv
import gzip
import lzma
from collections import defaultdict
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from foretype.text.inflections import FOLDER, Paradigm, Tag
from foretype.text.table import write_table

NOTICE = "Part of Foretype. From LemmInflect, MIT. NOTICE.md, in the folder above, credits it."

# The forms in a row of lemminflect's table, by its class of word. The first is the row's key.
COLUMNS = {
    "noun": (Tag.SINGULAR, Tag.PLURAL),
    "verb": (Tag.VERB, Tag.PAST, Tag.PARTICIPLE, Tag.GERUND, Tag.THIRD_PERSON),
    "adj": (Tag.ADJECTIVE, Tag.COMPARATIVE, Tag.SUPERLATIVE),
}
BE: Paradigm = {  # lemminflect has this verb in its code, and not in its table
    Tag.VERB: ("be",),
    Tag.PAST: ("was", "were"),
    Tag.PARTICIPLE: ("been",),
    Tag.GERUND: ("being",),
    Tag.THIRD_PERSON: ("is",),
    Tag.PRESENT: ("am", "are"),
}


def paradigms() -> Iterator[Paradigm]:
    """Every word of lemminflect's table, with the forms that its list of overrides adds."""
    folder = Path(str(distribution("lemminflect").locate_file("lemminflect/resources")))
    overrides = csv.reader((folder / "infl_overrides.csv").read_text("utf-8").splitlines())
    preferred = {(lemma, tag): form for lemma, tag, form in overrides}
    rows = gzip.decompress((folder / "infl_lu.csv.gz").read_bytes()).decode().splitlines()
    yield BE
    for lemma, word_class, *cells in csv.reader(rows):
        if word_class not in COLUMNS or lemma == "be":
            continue
        paradigm: Paradigm = {}
        for tag, cell in zip(COLUMNS[word_class], [lemma, *cells], strict=True):
            if tag is Tag.PARTICIPLE and not cell:  # it is left out where the past is the same
                cell = cells[0]
            forms = [preferred.get((lemma, tag), ""), *cell.split("/")]
            paradigm[tag] = tuple(dict.fromkeys(filter(None, forms)))
        yield paradigm


def main() -> None:
    """Write a row for each form, with every paradigm that holds it."""
    words = lzma.decompress((FOLDER / "en-words.txt.xz").read_bytes()).decode().split()
    dictionary = {word for word in words if word.islower()}
    cells: dict[str, list[str]] = defaultdict(list)
    for paradigm in paradigms():
        known = {tag: [f for f in forms if f in dictionary] for tag, forms in paradigm.items()}
        if not next(iter(known.values())):  # the dictionary lacks the word itself
            continue
        cell = " ".join(f"{tag}={'/'.join(forms)}" for tag, forms in known.items() if forms)
        for form in {form for forms in known.values() for form in forms}:
            cells[form].append(cell)
    rows = ([form, *of_form] for form, of_form in cells.items())
    write_table(FOLDER / "en-inflections.zip", rows, NOTICE, per_member=200)


if __name__ == "__main__":
    main()
