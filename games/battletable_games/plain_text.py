"""Keeps names, titles and chat from acting on a terminal.

A server refuses such text, and a client cleans what it is sent, since it cannot trust a server.
"""

import unicodedata

# Joiners are left out, since Persian, Indic scripts and emoji need them.
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_UNSAFE_CATEGORIES = frozenset({"Cc", "Cs", "Zl", "Zp"})


def _is_unsafe(character: str) -> bool:
    return (
        character in _DIRECTION_OVERRIDES or unicodedata.category(character) in _UNSAFE_CATEGORIES
    )


def text_fault(text: str, longest: int) -> str | None:
    """Why this is not plain text on one line, worded to follow "The name ..."; or None."""
    if len(text) > longest:
        return f"has {len(text)} characters, and the limit is {longest}"
    for character in text:
        if _is_unsafe(character):
            override = character in _DIRECTION_OVERRIDES
            kind = "direction override" if override else "control character"
            return f"has a {kind} (U+{ord(character):04X})"
    return None


def clean_text(text: str, longest: int = 2000) -> str:
    """The text without whatever `text_fault` objects to."""
    text = text[:longest]
    if text.isprintable():
        return text
    return "".join(character for character in text if not _is_unsafe(character))
