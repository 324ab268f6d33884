"""Decodes a file's bytes into text, detecting the character encoding (charset, code page) unless one is given."""

import codecs
from collections.abc import Collection
from typing import NamedTuple

from referee_screen.common.errors import Problem

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# The encodings that the referee is offered, by Python's names for them.
ENCODING_NAMES = {
    "cp1252": "Western (Windows-1252)",
    "mac-roman": "Western (Mac Roman)",
    "cp850": "Western (DOS 850)",
    "cp1250": "Central European (Windows-1250)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp874": "Thai (Windows-874)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp932": "Japanese (Shift-JIS)",
    "cp949": "Korean (Windows-949)",
    "gb18030": "Simplified Chinese (GB18030)",
    "big5hkscs": "Traditional Chinese (Big5)",
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
}
# A table has few accented letters to judge by, so each rare candidate makes more Western files come out wrong.
_TOO_RARE_TO_GUESS = ("cp850", "iso8859-2", "cp1257", "koi8-r", "cp874", "cp1258")
_LIKELY = {*UNICODE, *ENCODING_NAMES}.difference(_TOO_RARE_TO_GUESS)


class DecodedText(NamedTuple):
    text: str
    encoding: str


class WrongEncoding(Problem):
    """The bytes are not valid in the encoding that was given or detected."""

    def __init__(self, line: int, encoding: str) -> None:
        super().__init__(f"Line {line:,} cannot be read as {encoding_name(encoding)}.")
        self.line, self.encoding = line, encoding


def encoding_name(encoding: str) -> str:
    return ENCODING_NAMES.get(encoding, encoding)


def decode(data: bytes, encoding: str = "", *, candidates: Collection[str] = _LIKELY) -> DecodedText:
    """Decodes with `encoding`, or else with whichever of `candidates` fits best."""
    import chardet

    # chardet gives no answer for what it takes to be binary, such as a short text with a control character in it.
    encoding = (
        encoding
        or chardet.detect(
            data, max_bytes=len(data) + 1, include_encodings=candidates, no_match_encoding="utf-8", compat_names=False
        )["encoding"]
        or "utf-8"
    )
    try:
        encoding = codecs.lookup(encoding).name
        return DecodedText(data.decode(encoding), encoding)
    except UnicodeDecodeError as error:
        raise WrongEncoding(data.count(b"\n", 0, error.start) + 1, encoding) from None
    except (LookupError, ValueError):
        raise Problem(f"There is no encoding called “{encoding}”. Try one such as cp1250 or utf-8.") from None
