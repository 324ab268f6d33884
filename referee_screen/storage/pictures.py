"""Checks and hashes for pictures, which are stored unchanged and named by their SHA-256."""

import hashlib

from referee_screen.common.errors import Problem

MAX_BYTES = 20 * 1024 * 1024


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def is_picture(data: bytes) -> bool:
    is_webp = data[:4] == b"RIFF" and data[8:12] == b"WEBP"
    return is_webp or data.startswith((b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"))


def check_picture(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise Problem(f"That picture is over {MAX_BYTES // 1024**2} MB. Save a smaller copy of it, and add that.")
    if not is_picture(data):
        raise Problem("That is not a PNG, JPEG or WebP picture.")
