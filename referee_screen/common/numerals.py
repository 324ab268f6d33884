"""Evens out the many ways in which keyboards and web pages write digits and signs."""

import unicodedata

_DASHES = "\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}\N{FIGURE DASH}\N{HYPHEN}\N{NON-BREAKING HYPHEN}"
_FULL_WIDTH = range(0xFF01, 0xFF5F)  # the forms of "!" to "~"
_PLAIN = {ord(dash): "-" for dash in _DASHES} | {code: chr(code - 0xFF01 + ord("!")) for code in _FULL_WIDTH}


def plain_numerals(text: str) -> str:
    """The text with ASCII digits and signs, letter for letter. A raised ² is not a digit, and is left alone."""
    if text.isascii():
        return text
    return "".join(str(unicodedata.decimal(letter, letter)) for letter in text.translate(_PLAIN))
