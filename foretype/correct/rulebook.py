"""A language's proofreading rules and sound-alikes, from ``foretype_resources/proofreading``."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import regex

import foretype_resources
from foretype.base.suggestion import FindingKind
from foretype.correct.edits import CERTAIN, CandidateEdit
from foretype.text.language import LANGUAGES

FOLDER = foretype_resources.FOLDER / "proofreading"

_INITIAL = regex.compile(r"(?<!\S)\p{Ll}")
_PART = regex.compile(r"\{([a-z_]{2,})\}")


@dataclass(frozen=True)
class Rule:
    """A pattern that proposes an edit. With no ``replacement``, the edit adds capital letters."""

    kind: FindingKind
    pattern: str
    replacement: str = ""
    margin: float = CERTAIN
    boost_margin: float | None = None
    safe: bool = False

    @cached_property
    def _compiled(self) -> regex.Pattern[str]:
        return regex.compile(rf"(?<!\w['’]?)(?:{self.pattern})(?!\w)", regex.VERBOSE)

    def propose(self, text: str) -> Iterator[CandidateEdit]:
        """An edit for each match."""
        for match in self._compiled.finditer(text):
            fix = match.expand(self.replacement) if self.replacement else with_capitals(match[0])
            start, end = match.span()
            yield CandidateEdit(
                start, end, fix, self.kind, self.margin, self.boost_margin, self.safe
            )


def with_capitals(words: str) -> str:
    """``words`` with a capital at the start of each, and the other letters as they are."""
    return _INITIAL.sub(lambda letter: letter[0].title(), words)


class Rulebook:
    """The rules, sound-alikes and endings of a language. One that has no files has none."""

    def __init__(self, code: str) -> None:
        self._code = code
        data: dict[str, Any] = tomllib.loads(self._read(".toml"))
        self.parts: dict[str, str] = data.get("parts", {})  # patterns that several rules use
        self.rules = [_rule(table, self.parts) for table in data.get("rules", ())]
        self.endings: list[str] = data.get("endings", [])
        self.examples: dict[str, str] = {}  # a short use of each sound-alike, by its key
        self.sound_alikes: dict[str, list[str]] = dict(data.get("letters", {}))
        for group in self._read("-sound-alikes.txt").split("\n\n"):
            lines = [line for line in group.splitlines() if not line.startswith("#")]
            examples = dict(line.split(": ", 1) for line in lines)
            self.examples |= examples
            self.sound_alikes |= {key: [k for k in examples if k != key] for key in examples}

    def _read(self, suffix: str) -> str:
        path = FOLDER / f"{self._code}{suffix}"
        return path.read_text("utf-8") if self._code in LANGUAGES and path.exists() else ""


@cache
def rulebook_of(code: str) -> Rulebook:
    """The rulebook of the language with this ISO 639 code."""
    return Rulebook(code)


def _rule(table: dict[str, Any], parts: dict[str, str]) -> Rule:
    """The rule in a table, with each ``{name}`` in its pattern replaced by that part."""
    pattern = _PART.sub(lambda name: f"(?:{parts[name[1]]})", table["pattern"])
    fields: dict[str, Any] = {**table, "kind": FindingKind(table["kind"]), "pattern": pattern}
    return Rule(**fields)
