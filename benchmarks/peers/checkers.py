"""Aspell and Harper as proofreaders: each gives the findings of many texts."""

import json
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from benchmarks.peers.libraries import MissingPeerError
from benchmarks.peers.spellers import TOKENISER, Aspell
from foretype import Finding, FindingKind
from foretype.text.tokens import is_word, plain

HARPER = Path(sys.prefix) / "harper"  # where scripts/benchmark installs it
STYLE = {"Style", "Readability", "Enhancement"}  # Harper's kinds that are not mistakes
KINDS = {
    "Capitalization": FindingKind.CAPITAL,
    "Punctuation": FindingKind.PUNCTUATION,
    "Formatting": FindingKind.PUNCTUATION,
}


def aspell(texts: Sequence[str]) -> list[list[Finding]]:
    """The words that Aspell rejects."""
    speller = Aspell()
    return [
        [
            Finding(token.start, token.end, FindingKind.SPELLING, tuple(fixes))
            for token in TOKENISER.scan(text)
            if is_word(token.key)
            and token.text.replace("'", "").isalpha()
            and (fixes := speller.alternatives(plain(token.text)))
        ]
        for text in texts
    ]


def harper(texts: Sequence[str]) -> list[list[Finding]]:
    """Harper's lints with its default rules, but for those of style."""
    if not (shutil.which("node") and (HARPER / "node_modules" / "harper.js").is_dir()):
        raise MissingPeerError("Harper")
    command = ["node", str(Path(__file__).with_name("harper.mjs")), str(HARPER)]
    done = subprocess.run(
        command, input=json.dumps(texts), text=True, capture_output=True, check=True
    )
    return [
        [
            Finding(
                lint["start"],
                lint["end"],
                KINDS.get(lint["kind"], FindingKind.SPELLING),
                tuple(lint["suggestions"]),
            )
            for lint in lints
            if lint["kind"] not in STYLE
        ]
        for lints in json.loads(done.stdout)
    ]
