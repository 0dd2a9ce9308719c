"""Text from bytes, in whatever encoding an editor or a spreadsheet saved them."""

import codecs
import re

from rules.errors import Malformed

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\x1f\x8b": "an archive",
    b"{\\rtf": "rich text",
}
_OLD_ENCODINGS = {"cp1252": "Windows Western", "mac_roman": "Mac Roman", "cp850": "DOS Western"}
_LIKELY = re.compile(r"[àáâãäåæçèéêëìíîïñòóôõöøùúûüßœ–—“”×½\xa0]|\b[ÀÁÄÅÆÇÉÈÖØÜ]|’(?=s\b|[A-Z])")
_ADVICE = "Send CSV, xlsx, JSON or plain text."


def decode(data: bytes) -> tuple[str, str | None]:
    """The text, and a note if its encoding had to be guessed."""
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise Malformed(f"That file is {kind}. {_ADVICE}")
    text, guessed = _decoded(data)
    text = text.replace("\ufeff", "").rstrip("\0\x1a")
    if "\0" in text:
        raise Malformed(f"That file is not text. {_ADVICE}")
    note = f"The file is not UTF-8, and was read as {guessed}. Check any accented names."
    return text, note if guessed else None


def _decoded(data: bytes) -> tuple[str, str | None]:
    wide = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    if not wide and data.count(0) > len(data) // 4:
        wide = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        return data.decode(wide or "utf-8"), None
    except UnicodeDecodeError:
        if wide:
            raise Malformed(f"That file is cut short, or is not text. {_ADVICE}") from None
    if len(re.findall(rb"[\xc0-\xff]{3}", data)) * 6 > len(re.findall(rb"[\x80-\xff]", data)):
        return data.decode("cp1251", "replace"), "Windows Cyrillic"
    texts = {name: data.decode(name, "replace") for name in _OLD_ENCODINGS}
    best = max(texts, key=lambda name: len(_LIKELY.findall(texts[name])))
    return texts[best], _OLD_ENCODINGS[best]
