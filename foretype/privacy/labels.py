"""Finds the labels in a paragraph: words such as "password", which say that a secret is near."""

import re
from functools import lru_cache

import regex

from foretype.base.spans import Span

_CACHED_PARAGRAPHS = 512  # each word that is typed asks about the same paragraphs again
_NEAR = 80  # characters on each side of a common word that decide whether it is a label


def _any_of(words: str) -> str:
    """A pattern for any of these words, in which "_" stands for a space that may be missing."""
    return f"(?:{'|'.join(words.split())})".replace("_", "[ _-]?")


# These are labels wherever they stand. The first one is "password" with any vowels.
_LABELS = _any_of(r"""
    p[aeu]*r?[sz]+_w[aeiou]*r*[aeou]*d pass_(?:phrase|code|key) pwd? p[/.]w pword
    pin_(?:code|number) u:\s?\S{1,60}\sp(?=:)
    (?:api|secret|private|access|licen[cs]e|product|wi_fi|network|wpa2?|recovery|encryption)_key
    (?:access|door|alarm|gate|security|unlock|lock|safe|backup|recovery|secret|wi_fi)_code
    (?:one_time|verification|log_in|entry|activation|voucher|gift_card|key_safe|lock_box)_code
    (?:safe|lock|padlock)_combination (?:key_safe|lock_box)(?=:|\sis\b)
    (?:the|my|y?our)(?:\s\w+)?\scombination(?=\sis\b)
    login(?=\s(?:details\s)?(?:for|to)(?:\s[\w'’-]+){1,5}(?::|\sis\b))
    (?:log|sign)_in_(?:with|using) unlock_(?:it|them)_(?:with|using) key_pad_(?:code|number)
    (?:code|combination)_(?:for|to)_(?:the|my|y?our)_(?:\w+\s)?(?:gate|door|safe|alarm|lock|garage)
    (?:the|my|y?our|new)(?:\s(?!source|dress)\w+)?\scode(?=:|(?:\s(?:for|to)(?:\s[\w'’-]+){1,5})?\sis\b)
    (?:api|access|auth|bearer)_token (?:security|secret)_(?:answer|question)
    (?:memorable|secret|code|safe)_word client_secret maiden_name ssid wi_fi(?=:)
    (?:seed|recovery|backup|secret|wallet|mnemonic)_(?:phrase|words|seed)
    \w{0,20}?password salasan[a-z]{1,5} парол[ьяи] wachtwoord senha hasło lösenord
""")
# A paragraph's language may not be known yet, so each language's labels count in all of them.
# "Clave" and "code" are also ordinary words: "la clave del éxito", "le code de la route".
_SPANISH_LABELS = _any_of(r"""
    contrase(?:ñ|ni?|ny)a (?:mi|tu|su|nuestra|vuestra|nueva)s?\sclave
    (?<!palabra\s)(?<!palabras\s)claves?(?=(?:\s(?:del?|para)\s[^.:]{1,30})?\s?[:=])
    la\sclave(?=\ses\b(?!\s(?:que|el|la|lo|una?|no)\b)) pin(?=\ses\b)
    (?:clave|c[oó]digo|n[uú]mero|palabra|respuesta|frase)_secret[ao] frase_semilla
    (?:clave|c[oó]digo)s?\s(?:(?:de|del|para|la|el|mi|tu|su)\s){0,2}(?:wi_fi|acceso|seguridad|alarma)
    (?:clave|c[oó]digo)s?\s(?:(?:de|del|para|la|el|mi|tu|su)\s){1,2}(?:puerta|portal|tarjeta|candado)
    claves?\s(?:(?:de|del|para|la|el|mi|tu|su)\s){1,2}(?:banco|correo|cuenta|router|ordenador)
    (?:clave|c[oó]digo|frase)s?_de_(?:verificaci|recuperaci|activaci)[oó]n
""")
_FRENCH_LABELS = _any_of(r"""
    mots?_de_passe? (?:mon|ton|son|[nv]otre|le|nouveau)\smdp mdp(?=(?:\s\w+){0,3}\s?[:=]) digicode
    (?:code|cl[eé]f?|phrase|r[eé]ponse)s?_(?:secr[eè]te?|confidentiel|pin|wi_fi|wpa|wep)
    (?:code|cl[eé]f?|phrase)s?_d(?:e_|['’])(?:acc[eè]s|entr[eé]e|s[eé]curit[eé]|r[eé]cup[eé]ration)
    code_d(?:u|e)_(?:(?:la|ma|mon|ta|ton)_|l['’])?(?:wi_fi|porte|portail|alarme|immeuble|carte|coffre)
    code_de_(?:v[eé]rification|d[eé]verrouillage) (?:mon|ton|votre)\spin(?=\sest\b)
""")
_GERMAN_LABELS = _any_of(r"""
    \w{0,20}?(?:pass|kenn)w(?:orte?|(?:ö|oe)rtern?) geheim(?:zahl|nummer|wort|code)
    pin(?=\s(?:ist|lautet)\b)
    (?:zugangs|anmelde|log_in)_daten (?:wlan|netzwerk|sicherheits|lizenz)_schl(?:ü|ue)ssel wlan(?=:)
    (?:zugangs|t(?:ü|ue)r|sicherheits|entsperr|zahlen|tresor|wlan|best(?:ä|ae)tigungs)_[ck]ode
    code_f(?:ü|ue)r_d(?:ie|en|as)_(?:\w{0,8}t(?:ü|ue)r|tor|tresor|safe|alarmanlage|schloss|wlan)
""")
_COMMON_WORDS = _any_of(
    "pass pin secret token seed(?!s) mnemonic log_in credential combination psk"
)
# One wrong letter leaves either the start or the end of "password" whole.
_LIKE_PASSWORD = "pas[a-z]{4,6}|[a-z]{3,5}word"
# The standard library's engine compiles and runs this several times faster than ``regex`` does.
_CANDIDATE = (
    rf"(?<![^\W_])(?:{_LABELS}|{_SPANISH_LABELS}|{_FRENCH_LABELS}|{_GERMAN_LABELS}"
    rf"|(?P<common>{_COMMON_WORDS})|(?P<typo>{_LIKE_PASSWORD}))"
    r"(?P<plural>s)?\d{0,3}(?![^\W_])"
)

_ONE_WRONG_LETTER = regex.compile("(?:password){e<=1}")

# What stands before a common word, or after it, when it is a label.
_OWNER = r"(?:my|your|his|her|our|their|the|this|that) "
_MODIFIERS = r"(?:(?!(?:a|an|and|the|to|of|in|on|is|was|i|we|you) )[\w'’-]+ ){0,3}"
_STARTS_FIELD = re.compile(rf"(?:^|[,;|/\n])[\W\d]{{0,12}}(?:{_OWNER})?{_MODIFIERS}\w*\Z")
_AFTER_USER_NAME = re.compile(r"\b(?:user(?:name)?|login|wi-?fi|e-?mail):? (?:\S+ ){0,2}\Z")
_AFTER_OWNER = re.compile(rf"\b{_OWNER}{_MODIFIERS}\Z")
_AFTER_COLUMNS = re.compile(r"^(?:[\w -]{0,24}[|,;\t])+ ?\Z")
_SIGN = re.compile(r"[\s*_`\"'”’)\]]*[:=]")
_IS = re.compile(r"(?: [\w'’-]+){0,8}? (?:is|was|to)\b|['’]s ")
_END_OF_HEADING = re.compile(r"(?: (?:for|to|of|at) [\w -]+| ?\(.*\))?[\W_]*\Z")
_END_OF_COLUMN = re.compile(r" ?(?:[|,;\t][^.!?]*)?\Z")


@lru_cache(_CACHED_PARAGRAPHS)
def find_labels(paragraph: str) -> tuple[Span, ...]:
    """Where the labels of a paragraph are, in order."""
    if not paragraph:  # so that an empty page's chips need not wait for the pattern
        return ()
    lowered = paragraph.replace("İ", "I").lower()  # no other letter changes its length
    return tuple(
        Span(*match.span())
        for match in re.finditer(_CANDIDATE, lowered)  # compiled on first use, after the start
        if _is_label(match, paragraph[match.start() : match.end()])
    )


def _is_label(candidate: re.Match[str], spelling: str) -> bool:
    if candidate["typo"]:
        word = candidate["typo"].removesuffix("s")
        return sorted(word) == sorted("password") or bool(_ONE_WRONG_LETTER.fullmatch(word))
    if candidate["common"] and not spelling.startswith("PIN"):
        return _is_used_as_label(candidate)
    return True


def _is_used_as_label(candidate: re.Match[str]) -> bool:
    """Whether a common word marks a secret, as in "pass: X" but not in "pass the salt"."""
    word, (start, end) = candidate["common"], candidate.span()
    before = candidate.string[max(0, start - _NEAR) : start]
    after = candidate.string[end : end + _NEAR]
    if _STARTS_FIELD.search(before):
        names_list = candidate["plural"] or word in ("seed", "mnemonic")
        if _SIGN.match(after) or (names_list and _END_OF_HEADING.match(after)):
            return True
    if _AFTER_USER_NAME.search(before) and (word in ("pass", "pin") or _SIGN.match(after)):
        return True
    if word == "pin" and _AFTER_OWNER.search(before) and _IS.match(after):
        return True
    return bool(_AFTER_COLUMNS.match(before) and _END_OF_COLUMN.match(after))
