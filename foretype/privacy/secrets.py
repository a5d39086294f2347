"""Finds the text that a label such as "password" marks as secret, whatever its shape.

A secret is never learned, changed or underlined. Each label is judged by the words on both sides
of it, so that prose which only mentions a password is left alone. Where that is in doubt the text
is hidden: a word wrongly hidden costs a few keys, and a secret wrongly learned shows up on a chip.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

import regex

from foretype.text.tokens import LINE_BREAKS

Span = tuple[int, int]

REACH = 1000  # characters; a secret lies within this distance of its label


def _any_of(words: str) -> str:
    """A pattern for any of these words, in which "_" is a space that may be missing."""
    return rf"(?:{'|'.join(words.split())})".replace("_", r"[\ _-]?").replace("'", "['’]")


# The labels, with the usual misspellings of "password".
_WORD_LABELS = _any_of("""
    pas+_w[oare]{1,2}r?d passowrd passwd pswd pass_(?:phrase|code|key) pwd? p/w pin_(?:code|number)
    (?:api|secret|private|access|licen[cs]e|product|wi_fi|network|wpa2?|recovery|encryption)_key
    (?:access|door|alarm|gate|security|unlock|lock|safe|backup|recovery|secret|wi_fi)_code
    (?:one_time|verification|log_in|entry)_code (?:safe|lock)_combination
    (?:code|combination)_(?:for|to)_(?:the|my|our)_(?:gate|door|safe|alarm|lock|garage)
    (?:api|access|auth|bearer)_token (?:security|secret)_answer (?:memorable|secret|code)_word
    client_secret maiden_name passwort kennwort salasana[a-z]{0,4} парол[ьяи] mot_de_passe
    contraseña wachtwoord senha hasło lösenord
""")
_PHRASE_LABELS = _any_of("(?:seed|recovery|backup|secret|wallet|mnemonic)_(?:phrase|words|seed)")
# A field with one of these names has its secret below it: "Wi-Fi: Home", and then "Key: X".
_PAIR_LABELS = _any_of("(?:security|secret)_question ssid wi_fi(?=:)")
# Ordinary words, which are labels only as the name of a field: "pass: X", but not "pass the salt".
_WEAK_LABELS = _any_of("pass pin secret token seed(?!s) mnemonic log_in credential combination psk")
# The standard library's engine is several times quicker at this search, which reads all the text.
_LABEL = re.compile(
    rf"(?<![^\W_])(?:(?P<phrase>{_PHRASE_LABELS})|{_WORD_LABELS}|(?P<pair>{_PAIR_LABELS})"
    rf"|(?P<weak>{_WEAK_LABELS}))(?P<plural>s)?(?![^\W_])",
    re.IGNORECASE,
)

_FUNCTION_WORD = _any_of("""
    a about after again ago all already also an and any anymore are as at be because been before
    being but by can can't could did didn't do does doesn't don't each even every for from had has
    have he her here his how i i'm i've if in instead into is isn't it it's its just may me might
    must my never no not now of often on once only or our please she should since so some still
    than that the their them then there these they this to today too twice until very via was we
    were what when where which while who why will with without won't would yesterday yet you your
    und oder für ist lautet nicht ja ei и не для от
""")
# What prose says of a password: "password manager", "the password is incorrect".
_TOPIC_WORD = _any_of("""
    (?:chang|requir|expir|protect|stor|shar|hash|crack|encrypt|leak|us|reus)(?:e|es|s|ed|ing)?
    managers? management protection resets? recovery polic(?:y|ies) requirements? rules? strength
    errors? things? length security fields? box prompts? page screen hints? generators?
    authentication entry works? worked needs? needed
    wrong incorrect invalid correct(?![\\s-]horse) weak strong stolen
""")

_EOL = rf"(?:\r\n|[{LINE_BREAKS}])"
_IN_LINE = rf"[^{LINE_BREAKS}]"
_SPACE = rf"[^\S{LINE_BREAKS}]"
_MARKUP = rf"(?:{_SPACE}|[*_`\"'”’)\]]){{0,40}}+"  # between a label and its colon
_NEXT_LINE = rf"{_MARKUP} {_EOL} (?: \s | [-=`]{{3,}}+ (?=\s) )*+"  # past blank lines and rules
_ENDS = r"(?![\w'’]|-\w)"
_PLAIN_WORD = rf"(?! (?:{_FUNCTION_WORD}|{_TOPIC_WORD}) {_ENDS} ) [^\s.,;!?]"
_PLAIN_WORDS = rf"{_PLAIN_WORD} \S*+ (?: (?<![.,;!?]) {_SPACE}++ {_PLAIN_WORD} \S*+ )*+"
_SENTENCE = rf"\S (?: (?! [.!?] (?!\S) ) {_IN_LINE} )*+"
_LINE = rf"\S {_IN_LINE}*+"
# Lines up to a blank one, and beyond it while they are numbered or bulleted.
_BLOCK = rf"{_LINE} (?: {_EOL} {_SPACE}*+ {_LINE} | \s++ (?: \d\d?\b | [-*•] ) {_IN_LINE}*+ )*+"

# Which password it is: "for the bank", "I use at work", "(old laptop)".
_WHICH = rf"""
    (?: {_SPACE}? \( [^()]{{1,60}} \)
      | ,? {_SPACE} (?: for|to|of|on|at|in|that|which|i|we|you|he|she|they|by|für|zum?|для|от )
        (?: ,? {_SPACE} (?! (?:and|but|because|so|if|when|is|was) \b )
            (?: [^\s:=.,;!?] | [.:]\w ){{1,40}}+ ){{1,14}}? ,? )??
"""
_KIND = rf"(?: {_SPACE} [\w-]{{1,30}}+ )??"  # "password hint", "password today"
_SIGN = rf"{_MARKUP} (?: :=? | =>? | [：→|—] | (?<=\s) (?:--?>?|–) | (?<=\t) ) [*_]{{0,2}}+"
_IS = rf"""
    (?: ['’]s | {_SPACE}++ (?: is|was|are|(?:will|should|must|would)\ be|remains|ist|lautet|est|es
                             | (?<=salasana.{{0,40}}) on
                             | (?:(?:is|was|has\ been)\ )? (?:changed|(?:re)?set|updated)\ to ) )
    (?: {_SPACE} (?:now|still|just|simply|actually|currently) )? {_ENDS} ,?
"""
_NOT_A_VALUE = rf"(?! (?: {_TOPIC_WORD}|too|not|being|supposed|so|very|for|in|on ) {_ENDS} )"


def _pattern(source: str) -> regex.Pattern[str]:
    return regex.compile(source, regex.VERBOSE | regex.IGNORECASE)


# What may follow a label. The secret begins at \K.
_FIELD = _pattern(rf"{_KIND} {_WHICH} (?:{_IS})? {_SIGN} (?:{_NEXT_LINE})? \s*+ \K {_LINE}")
_WEAK_FIELD = _pattern(rf"{_MARKUP} [:=] [*_]{{0,2}}+ \s*+ \K {_LINE}")
_STATEMENT = _pattern(
    rf"(?! \ {_TOPIC_WORD} {_ENDS} ) {_KIND} {_WHICH} {_IS} \s++ {_NOT_A_VALUE} \K {_SENTENCE}"
)
_NEW_VALUE = _pattern(
    rf"{_WHICH} {_SPACE} (?:to|as(?!\ \w+\ as\b)) \s++ {_NOT_A_VALUE} \K {_SENTENCE}"
)
_BARE_VALUE = _pattern(rf"""
    (?: \ for\ {_PLAIN_WORD} \S*+ | \ \( [^()]{{1,60}} \)
      | [*_;…]{{1,2}} | \.{{3}} | , (?=\ \S+,) )?
    {_SPACE}++ \K (?![-=|(–—→]) {_PLAIN_WORDS}
""")
_PAIR = _pattern(rf"{_MARKUP} : \s*+ \K {_LINE} (?: {_EOL} {_SPACE}*+ {_LINE} )?")
_ANSWER = _pattern(rf"""
    {_WHICH} [.,;?!]? \s++ (?: it | the\ new\ one ) {_IS} \s++ \K {_PLAIN_WORDS}
    | {_WHICH} [,?] {_SPACE}++ \K {_PLAIN_WORD} \S*+ (?= {_SPACE}*+ (?:{_EOL}|\Z) )
""")
_LONE_WORD_BELOW = _pattern(
    rf"{_IN_LINE}{{0,80}}? {_NEXT_LINE} \K \S++ (?= {_SPACE}*+ (?:{_EOL}|\Z) )"
)
_LINE_BELOW = _pattern(rf"{_WHICH} {_NEXT_LINE} \K {_LINE}")
_BLOCK_BELOW = _pattern(rf"{_WHICH} (?:{_IS})? (?:{_SIGN})? {_NEXT_LINE} \K {_BLOCK}")
_NUMBERED = _pattern(rf"{_IN_LINE}{{0,80}}? \s*+ \K \b1\b {_BLOCK}")
_ROWS_BELOW = _pattern(rf"""
    (?: \ ? [|,;\t] [^.!?{LINE_BREAKS}]{{0,80}}+ )?
    \K (?: {_EOL} (?={_IN_LINE}*?[|,;\t]) {_IN_LINE}++ )++
""")


def _before(pattern: str) -> regex.Pattern[str]:
    """A pattern that is matched backwards from the start of a label."""
    return _pattern(f"(?r){pattern}")


_MODIFIERS = rf"(?: (?!{_FUNCTION_WORD}\ ) [\w'’-]{{1,30}} \  ){{0,3}}"  # "new wifi "
_OWNER = r"(?: (?:my|your|his|her|our|their|the|this|that|ur) \  )"
_LINE_START = rf"(?<!{_IN_LINE})"
_ANY_PASSWORD = _before(rf"\b (?:an?|any|no|each|every|what|which|whose|of|about) \  {_MODIFIERS}")
_HANDLED = _before(rf"""
    \b (?: forg[eo]t\w{{0,4}} | los[et] | remember\w{{0,3}} | kn[oe]ws? | need\w{{0,3}} | stole
         | (?:chang|updat|shar|stor|typ|enter|guess)(?:e|es|s|ed|ing)? (?=\ {_OWNER})
         | reset\w{{0,4}} ) \  {_OWNER}? {_MODIFIERS}
""")
_CHANGED = _before(rf"\b (?:chang|updat|switch|set|reset) \w{{0,4}} \  {_OWNER}? {_MODIFIERS}")
_OWNED = _before(rf"\b {_OWNER} {_MODIFIERS}")
_HEADING = _before(rf"(?: {_LINE_START} | [,;|/] ) [^\p{{L}}]{{0,12}} {_OWNER}? {_MODIFIERS} \w*")
_COLUMN = _before(rf"{_LINE_START} (?: [\w\ -]{{0,24}} [|,;\t] ){{1,12}} \ ?")
_LOGIN = _before(r"\b (?:user(?:name)?|login|wi-?fi|e-?mail) \b :? \  (?: \S{1,40} \  ){0,2}")
_VALUE_FIRST = _before(rf"""
    (?<!\S) (?P<value> (?: {_PLAIN_WORD} \S{{0,60}} \  ){{1,4}} )
    (?: (?:is|was|as) \  {_OWNER} | \( | (?:<-+|←|=) \  ) {_MODIFIERS}
""")


def secret_spans(text: str) -> list[Span]:
    """The start and end of each secret, in order. It takes time in step with the text's length."""
    return merged(span for label in _LABEL.finditer(text) for span in _marked_by(label))


def ends_in_secret(before: str) -> bool:
    """Whether the last word of ``before`` is in a secret. It is quick enough for every key."""
    text = before[-REACH:].rstrip()
    word = len(text.rsplit(maxsplit=1)[-1]) if text else 0
    # All the keys of a word ask about the same earlier text, which seldom holds a label.
    if not _has_label(before[-REACH - word : len(before) - word]) and text[-word:].isalpha():
        return False
    return any(end > len(text) - word for _, end in secret_spans(text))


def merged(spans: Iterable[Span]) -> list[Span]:
    """The spans in order, with those that touch or overlap made into one."""
    result: list[Span] = []
    for start, end in sorted(spans):
        if result and start <= result[-1][1]:
            result[-1] = result[-1][0], max(end, result[-1][1])
        else:
            result.append((start, end))
    return result


@lru_cache(maxsize=2)
def _has_label(text: str) -> bool:
    return _LABEL.search(text) is not None


def _marked_by(label: re.Match[str]) -> Iterator[Span]:
    """The secrets that one label marks."""
    text, (start, end) = label.string, label.span()
    for form in _forms(label):
        if value := form.match(text, end, start + REACH):
            yield value.span()
    if label["weak"] or label["pair"]:
        return
    if first := _VALUE_FIRST.match(text, max(0, start - REACH), start):
        yield first.start("value"), first.end("value") - 1


def _forms(label: re.Match[str]) -> Iterator[regex.Pattern[str]]:
    """The forms that a secret may take after this label, given the words before the label."""

    def follows(pattern: regex.Pattern[str]) -> bool:
        return bool(pattern.match(label.string, max(0, label.start() - REACH), label.start()))

    if label["pair"]:
        yield _PAIR
        return
    is_list = label["plural"] or label["phrase"] or label[0].lower() in ("seed", "mnemonic")
    is_heading = follows(_HEADING) and not follows(_HANDLED)
    if is_list and is_heading:
        yield _BLOCK_BELOW
    if follows(_COLUMN):
        yield _ROWS_BELOW
    if label["weak"] and label[0] != "PIN":
        if is_heading or follows(_LOGIN):
            yield _WEAK_FIELD
        if label[0].lower() in ("pass", "pin") and follows(_LOGIN):
            yield _BARE_VALUE
        if label[0].lower() == "pin" and follows(_OWNED):
            yield _STATEMENT
        return
    yield _FIELD
    if label["phrase"]:
        yield _NUMBERED
    if follows(_CHANGED):
        yield _NEW_VALUE
    if follows(_ANY_PASSWORD) or (label["plural"] and not follows(_OWNED)):
        return  # "a password is...", "passwords are...": no particular one
    yield from (_STATEMENT, _ANSWER)
    if not follows(_HANDLED):  # "I forgot my password..."
        yield _BLOCK_BELOW if is_list else _LONE_WORD_BELOW
        if not label["plural"]:
            yield _BARE_VALUE
        if is_heading:
            yield _LINE_BELOW
