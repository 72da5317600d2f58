"""What sets some scripts apart, as sets of characters in the `regex` package's version 1."""

import regex

#: Letters of the scripts that leave no blank between words or, as Korean, before a particle.
SINGLE_LETTERS = (
    r"[[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Hangul}\p{Bopomofo}\p{Yi}\p{Javanese}"
    r"\p{Balinese}\p{Line_Break=Complex_Context}]&&[\p{L}\p{N}]--\p{scx=Latin}--\uff9e\uff9f]"
)
#: Marks that belong to a script, such as Indic vowels. Accents and emoji's selectors do not.
SCRIPT_MARKS = r"[\p{M}\uff9e\uff9f--\p{scx=Inherited}--\p{scx=Latin}--\u0300-\u036f]"

is_single_letter = regex.compile(SINGLE_LETTERS, regex.VERSION1).match
_is_spelling_mark = regex.compile(
    rf"[{SCRIPT_MARKS}--\p{{scx=Arabic}}--\p{{scx=Hebrew}}]", regex.VERSION1
).match


def spells(character: str) -> bool:
    """Whether it tells one word from another, as Indic vowels do and Arabic ones need not."""
    return character.isalnum() or bool(_is_spelling_mark(character))
