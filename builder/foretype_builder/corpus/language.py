"""Tells which language a corpus is in, and says its name."""

from functools import cache
from typing import Any

from py3langid.langid import MODEL_FILE, LanguageIdentifier

from foretype.text.language import NEUTRAL, language_for

SURELY_ENGLISH = 0.3  # its function words' share of a text; in Dutch, which has many, it is 0.2
LEAST_CONFIDENCE = 0.5
FEW_WORDS = 100

_CODES_AND_NAMES = """
af:Afrikaans am:Amharic ar:Arabic az:Azerbaijani be:Belarusian bg:Bulgarian bn:Bengali br:Breton
bs:Bosnian ca:Catalan cs:Czech cy:Welsh da:Danish de:German el:Greek en:English eo:Esperanto
es:Spanish et:Estonian eu:Basque fa:Persian fi:Finnish fo:Faroese fr:French fy:Frisian ga:Irish
gd:Gaelic gl:Galician gu:Gujarati ha:Hausa he:Hebrew hi:Hindi hr:Croatian hu:Hungarian hy:Armenian
id:Indonesian is:Icelandic it:Italian ja:Japanese ka:Georgian kk:Kazakh km:Khmer kn:Kannada
ko:Korean ku:Kurdish ky:Kyrgyz la:Latin lb:Luxembourgish lo:Lao lt:Lithuanian lv:Latvian
mk:Macedonian ml:Malayalam mn:Mongolian mr:Marathi ms:Malay mt:Maltese my:Burmese ne:Nepali
nl:Dutch nn:Nynorsk no:Norwegian pa:Punjabi pl:Polish ps:Pashto pt:Portuguese ro:Romanian
ru:Russian si:Sinhala sk:Slovak sl:Slovenian so:Somali sq:Albanian sr:Serbian sv:Swedish sw:Swahili
ta:Tamil te:Telugu th:Thai tl:Tagalog tr:Turkish uk:Ukrainian ur:Urdu uz:Uzbek vi:Vietnamese
xh:Xhosa yo:Yoruba zh:Chinese zu:Zulu
"""
_NAMES = dict(pair.split(":") for pair in _CODES_AND_NAMES.split())


def language_name(code: str) -> str:
    """A language's name in English; its code, if it has none here."""
    return "an unknown language" if code == NEUTRAL else _NAMES.get(code, code)


def detect_language(sample: str) -> str:
    """The code of the language that ``sample`` is in, or ``NEUTRAL`` if that is in doubt.

    A few words in plain Latin letters that fit no language well are taken for English.
    """
    keys = [key for key in language_for(NEUTRAL).tokeniser.keys(sample) if key[0].isalpha()]
    stop_words = language_for("en").stop_words
    found = [key for key in keys if key in stop_words]
    is_varied = len(set(found)) >= min(30, len(keys) / 5)
    if len(found) >= SURELY_ENGLISH * len(keys) and is_varied and "the" in found:
        return "en"  # the usual case, which need not wait for the identifier to load
    code, confidence = _identifier().classify(" ".join(keys))
    is_few = len(set(keys)) < FEW_WORDS and "".join(keys).isascii()
    if confidence >= (0.8 if is_few else LEAST_CONFIDENCE):
        return str(code)
    return "en" if is_few or code == "en" else NEUTRAL


@cache
def _identifier() -> Any:
    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages(list(_NAMES))
    return identifier
