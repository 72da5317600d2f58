"""The default places' names in other languages than English."""

import gettext
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from pathlib import Path

import regex

from taskkit.gazetteer.names import folded_key
from taskkit.place import Name
from taskkit.storage.decoding import read_lines
from taskkit.text.frequency import ENGLISH, frequencies_for

#: Natural Earth's names for countries and regions, by the codes of the table of divisions.
TRANSLATIONS = Path(__file__).with_name("translations.tsv.gz")
#: The languages in other scripts for which wordfreq can say what is an ordinary word.
OTHER_SCRIPTS = ("ar", "bg", "bn", "el", "fa", "he", "hi", "ja", "ko", "ru", "ta", "uk", "ur", "zh")

# What people call the countries whose formal name nobody uses.
_SHORT_NAMES = Path(__file__).with_name("short_names.tsv")
_HAS_LATIN = regex.compile(r"\p{Latin}").search
_IS_SHORT = regex.compile(r".?|[^\p{Han}\p{Hangul}]{2}").fullmatch
_LOCALES = {"zh": ("zh_CN", "zh_TW"), "no": ("nb_NO",), "nb": ("nb_NO",), "pt": ("pt", "pt_BR")}


class ForeignNames:
    """Chooses the names that suit some `languages`.

    A well-known place keeps those in other scripts than Latin in any case, since they can never be
    mistaken for words of a language that is written in Latin letters.
    """

    def __init__(self, languages: Sequence[str]) -> None:
        import langcodes

        self.languages = [language for language in languages if language != ENGLISH]
        scripts = {langcodes.get(language).maximize().script for language in self.languages}
        self._in_latin, self._in_others = "Latn" in scripts, bool(scripts - {"Latn"})
        self._own = frequencies_for(languages)
        self._others = frequencies_for(OTHER_SCRIPTS, size="small")

    def of_division(self, code: str, english: Iterable[str], standard: str) -> Iterator[Name]:
        """A country's or region's: from Natural Earth, and the ISO `standard`'s translations."""
        yield from self.chosen(translations().get(code, ()))
        for language in self.languages:
            for catalogue in _catalogues(standard, language):
                texts = {catalogue.gettext(text) for text in english} - set(english)
                yield from (Name(text, language=language) for text in sorted(texts))

    def chosen(self, names: Iterable[tuple[str, str]]) -> Iterator[Name]:
        """Of a well-known place's names, each with its language, those that are wanted."""
        for language, text in names:
            if language in self.languages or not _HAS_LATIN(text):
                yield Name(text, language=language)

    def of_town(self, texts: Iterable[str], is_well_known: bool) -> Iterator[Name]:
        """Of a town's alternate names, which come with no language, those beyond ASCII."""
        for text in texts if is_well_known or self._in_others else ():
            if text.isascii():
                continue
            if not _HAS_LATIN(text):
                yield Name(text)
            elif self._in_latin and is_well_known and text[0].isupper():
                yield Name(text, alternate=True)

    def is_ordinary(self, text: str, population: int) -> bool:
        """Whether a name is too short, or more common as a word than its place explains."""
        key = folded_key(text)
        if " " in key:
            return False
        zipf = self._own.zipf(key)
        if self.languages:
            zipf = max(zipf, self._own.zipf(text.lower()))
        if not (key.isascii() or _HAS_LATIN(key)):
            zipf = max(zipf, self._others.zipf(key))
        return bool(_IS_SHORT(key)) or zipf > math.log10(population) - 0.2


@cache
def translations() -> dict[str, list[tuple[str, str]]]:
    """The shipped names of each country and region, each with its language."""
    names: dict[str, list[tuple[str, str]]] = {}
    for line in chain(read_lines(TRANSLATIONS), read_lines(_SHORT_NAMES)):
        code, *cells = line.rstrip("\r\n").split("\t")
        names.setdefault(code, []).extend((cell[:2], cell[3:]) for cell in cells)
    return names


@cache
def _catalogues(standard: str, language: str) -> list[gettext.NullTranslations]:
    import pycountry

    return [
        gettext.translation(standard, pycountry.LOCALES_DIR, [locale], fallback=True)
        for locale in _LOCALES.get(language, (language,))
    ]
