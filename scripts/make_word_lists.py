"""Make the English dictionary and its spelling variants from Debian's SCOWL word lists.

Needs the packages wamerican, wbritish, wamerican-large and wbritish-large.
"""

import lzma
import re
import unicodedata
from itertools import product
from pathlib import Path

import foretype_resources

# American letters, and what British spelling has for them.
DIFFERENCES = [
    ("or", "our"), ("z", "s"), ("er", "re"), ("ered", "red"), ("ering", "ring"), ("l", "ll"),
    ("ll", "l"), ("se", "ce"), ("e", "ae"), ("e", "oe"), ("og", "ogue"), ("ray", "rey"),
    ("mol", "moul"), ("sk", "sc"), ("plow", "plough"), ("paj", "pyj"), ("lry", "llery"),
    ("inum", "inium"), ("mus", "mous"),
]  # fmt: skip

# Listed as plurals, but hardly ever meant as such.
MISSED_APOSTROPHES = {"hes", "shes", "whats", "wheres", "heres", "hows"}


def read(name: str) -> set[str]:
    """A list's words. Possessives are left out: the engine derives them."""
    words = Path("/usr/share/dict", name).read_text("utf-8").split()
    return {word for word in words if not word.endswith("'s")} - MISSED_APOSTROPHES


def unaccented(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


def respelt(word: str) -> set[str]:
    """``word`` with any one of the differences applied."""
    return {
        word[: match.start()] + british + word[match.end() :]
        for american, british in DIFFERENCES
        for match in re.finditer(american, word)
    }


def main() -> None:
    american, british = read("american-english"), read("british-english")
    all_american, all_british = read("american-english-large"), read("british-english-large")
    common = american | british
    rare = all_american | all_british
    rare = (rare | set(map(unaccented, rare))) - common  # "cafe" is no slip
    text = "\n".join(sorted(common)) + "\n\n" + "\n".join(sorted(rare)) + "\n"
    folder = foretype_resources.FOLDER / "languages"
    (folder / "en-words.txt.xz").write_bytes(lzma.compress(text.encode()))

    pairs: set[tuple[str, str]] = set()
    for word in filter(str.islower, american - british):
        once = respelt(word)
        twice = set().union(*map(respelt, once))
        found = (once & british) - american or (twice & british) - american
        pairs.update(product([word], sorted(found)[:1]))
    rows = "".join(f"{a}\t{b}\n" for a, b in sorted(pairs))
    (folder / "en-variants.tsv").write_text(rows, "utf-8")


if __name__ == "__main__":
    main()
