"""What the proofreader knows of a language, read from ``foretype_resources/proofreading``."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import regex

import foretype_resources
from foretype.suggestion import Finding, FindingKind
from foretype.text.language import LANGUAGES

FOLDER = foretype_resources.FOLDER / "proofreading"

_INITIAL = regex.compile(r"(?<!\S)\p{Ll}")


@dataclass(frozen=True, slots=True)
class Rule:
    """A mistake that a pattern finds. With no ``replacement``, the fix is capital letters."""

    kind: FindingKind
    pattern: regex.Pattern[str]
    replacement: str
    sure: bool

    def findings(self, text: str) -> Iterator[Finding]:
        for match in self.pattern.finditer(text):
            fix = match.expand(self.replacement) if self.replacement else with_capitals(match[0])
            yield Finding(*match.span(), self.kind, (fix,), self.sure)


def with_capitals(words: str) -> str:
    """``words`` with a capital at the start of each, and the other letters as they are."""
    return _INITIAL.sub(lambda letter: letter[0].title(), words)


class Knowledge:
    """The rules, sound-alikes and endings of a language. One that has no files has none."""

    def __init__(self, code: str) -> None:
        self._code = code
        self._data: dict[str, Any] = tomllib.loads(self._read(".toml"))
        self.endings: list[str] = self._data.get("endings", [])
        self.examples: dict[str, str] = {}  # a short use of each sound-alike, by its key
        self.sound_alikes: dict[str, list[str]] = dict(self._data.get("letters", {}))
        for group in self._read("-sound-alikes.txt").split("\n\n"):
            lines = [line for line in group.splitlines() if not line.startswith("#")]
            examples = dict(line.split(": ", 1) for line in lines)
            self.examples |= examples
            self.sound_alikes |= {key: [k for k in examples if k != key] for key in examples}

    @cached_property
    def rules(self) -> list[Rule]:
        """The rules, in their order of precedence."""
        return [
            Rule(
                FindingKind(rule["kind"]),
                regex.compile(rf"(?<!\w['’]?)(?:{rule['pattern']})(?!\w)", regex.VERBOSE),
                rule.get("replacement", ""),
                rule.get("sure", False),
            )
            for rule in self._data.get("rules", ())
        ]

    def _read(self, suffix: str) -> str:
        path = FOLDER / f"{self._code}{suffix}"
        return path.read_text("utf-8") if self._code in LANGUAGES and path.exists() else ""


@cache
def knowledge_of(code: str) -> Knowledge:
    """What is known of the language with this ISO 639 code."""
    return Knowledge(code)
