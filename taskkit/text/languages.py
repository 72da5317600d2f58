"""Which languages some texts are in, and what people call them."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from taskkit.errors import TaskkitError
from taskkit.text.frequency import ENGLISH

_NO_LANGUAGE = re.compile(r"https?://\S+|[@#]\w+|\bRT\b")
_SAMPLE, _OPENING = 1000, 1000  # texts, and characters of each
_SURE = 0.5
_LEAST_SHARE, _LEAST_TEXTS = 0.1, 3
# Short texts are often taken for these close kin, for which there is no other data here anyway.
_TAKEN_FOR = {"arz": "ar", "ary": "ar", "pcm": "en", "wuu": "zh", "yue": "zh", "ext": "es"}


def prose_of(text: str) -> str:
    """The start of `text`, less the links, handles and hashtags, which have no language."""
    return _NO_LANGUAGE.sub(" ", text[:_OPENING])


def language_of(text: str) -> str | None:
    """The ISO 639 code of the text's language, if py3langid is sure enough."""
    code, chance = _identifier().classify(prose_of(text))
    return str(_TAKEN_FOR.get(code, code)) if chance > _SURE and code != "zxx" else None


def languages_of(texts: Sequence[str]) -> tuple[str, ...]:
    """The commonest language, and any other of a tenth of the texts. With no sign, English.

    Texts too short to tell by, one at a time, are read together.
    """
    sample = evenly(texts, _SAMPLE)
    counts = Counter(filter(None, map(language_of, sample)))
    if counts.total() < len(sample) / 4:
        return (language_of(" ".join(sample)) or ENGLISH,)
    least = max(_LEAST_SHARE * counts.total(), _LEAST_TEXTS)
    ranked = enumerate(counts.most_common())
    return tuple(code for rank, (code, count) in ranked if count >= least or not rank) or (ENGLISH,)


def evenly(texts: Sequence[str], most: int) -> Sequence[str]:
    """Up to `most` of the texts, from all through them. The steps vary, since files may cycle."""
    if len(texts) <= most:
        return texts
    return [texts[int(len(texts) * (n + n * n * 0.618034 % 1) / most)] for n in range(most)]


def codes_of(names: Sequence[str], where: str) -> tuple[str, ...]:
    """The codes of languages as people write them: `de` for `DE`, `deu`, `de-AT` and `German`."""
    return tuple(dict.fromkeys(name if name == ENGLISH else _code(name, where) for name in names))


def _code(name: str, where: str) -> str:
    import pycountry
    from langcodes import Language

    word = re.split("[-_]", name.strip())[0].lower()
    coded = (pycountry.languages.get(**{f: word}) for f in ("alpha_2", "alpha_3", "bibliographic"))
    named = (row for row in pycountry.languages if _plain_name(row).lower() == word)
    if found := next(filter(None, coded), None) or next(named, None):
        code = getattr(found, "alpha_2", found.alpha_3)
        return str(Language.make(code).prefer_macrolanguage().language)  # Mandarin is filed as zh
    raise TaskkitError(
        f'{where}: {name!r} is no language. Give an ISO 639 code, such as "de", or a list of them.'
    )


def names_of(codes: Sequence[str]) -> str:
    """`de` and `en` give `German and English`."""
    import pycountry

    rows = (pycountry.languages.get(**{f"alpha_{len(code)}": code}) for code in codes)
    pairs = zip(rows, codes, strict=True)
    return " and ".join(_plain_name(row) if row else code for row, code in pairs)


def _plain_name(row: Any) -> str:
    """ISO 639 has `Swahili (macrolanguage)` and `Modern Greek (1453-)`."""
    return str(row.name.partition(" (")[0].removeprefix("Modern "))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # takes half a second to load

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
