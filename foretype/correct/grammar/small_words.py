"""The small words of a language, read from ``foretype_resources/proofreading``."""

import tomllib
from typing import Any

from foretype.base.suggestion import Mistake
from foretype.correct.rulebook import FOLDER, rulebook_of
from foretype.text.inflections import Tag
from foretype.text.language import LANGUAGES


class SmallWords:
    """The file's comments say what each list is for. A language that has no file has no words."""

    def __init__(self, code: str) -> None:
        path = FOLDER / f"{code}-grammar.toml"
        self.are_known = code in LANGUAGES and path.exists()
        lists: dict[str, Any] = tomllib.loads(path.read_text("utf-8")) if self.are_known else {}

        def words(name: str) -> list[str]:
            return str(lists.get(name, "")).split()

        self.articles = words("articles")
        self.prepositions = words("prepositions")
        self.all_prepositions = frozenset(self.prepositions + words("other_prepositions"))
        self.often_missing = words("often_missing")
        self.often_extra = frozenset(words("often_extra"))
        self.subjects = frozenset(words("subjects"))
        self.sentence_starters = self.subjects.union(words("other_starters"))
        self.subordinators = frozenset(words("subordinators"))
        self.connectives = frozenset(words("connectives"))
        self.comparative = "".join(words("comparative"))
        self._adverbs = frozenset(words("adverbs"))
        self.past_times = frozenset(words("past_times"))
        labels = rulebook_of(code).parts.get("label", "")
        self.labels = frozenset(label.strip() for label in labels.split("|"))  # as in "option a"
        self.subjunctives = frozenset(words("subjunctives"))
        self.before_subjunctives = frozenset(words("before_subjunctives"))
        governors: dict[str, str] = lists.get("governors", {})
        self._governors = {mistake: frozenset(keys.split()) for mistake, keys in governors.items()}
        groups = [group.split("/") for group in words("agreeing")]
        self.agreeing = {word: group for group in groups for word in group}
        auxiliaries: dict[str, str] = lists.get("auxiliaries", {})
        self._forms = {key: Tag(tag) for tag, keys in auxiliaries.items() for key in keys.split()}

    def governs(self, before: list[str], mistake: Mistake) -> bool:
        """Whether some keys end with a word that the mistake often follows."""
        return self._last(before) in self._governors.get(mistake, ())

    def form_after(self, before: list[str]) -> Tag | None:
        """The form that a verb must take after some keys, if they end with an auxiliary."""
        return self._forms.get(self._last(before))

    def _last(self, keys: list[str]) -> str:
        """The last key that is no adverb."""
        return next((key for key in reversed(keys) if key not in self._adverbs), "")
