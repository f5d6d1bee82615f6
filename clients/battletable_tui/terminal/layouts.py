"""Which of our keys was pressed, whatever Caps Lock, the layout or an input method made of it."""

import unicodedata

from battletable_games.look_alikes import narrow

_LATIN = "qwertyuiopasdfghjklzxcvbnm"
#: The letter keys of each usual layout, in the order above. A space stands for no letter.
_LAYOUTS = {
    "Russian": "йцукенгшщзфывапролдячсмить",
    "Ukrainian": "йцукенгшщзфівапролдячсмить",
    "Greek": " ςερτυθιοπασδφγηξκλζχψωβνμ",
    "Hebrew": "  קראטוןםפשדגכעיחלךזסבהנמצ",
    "Arabic": "ضصثقفغعهخحشسيبلاتنمئءؤر ىة",
    "Korean": "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",
}
_MEANT = {
    letter: latin
    for letters in _LAYOUTS.values()
    for letter, latin in zip(letters, _LATIN, strict=True)
    if letter != " "
} | {"؟": "?", "《": "<", "》": ">", "\u3000": " ", "İ": "i", "ı": "i"}


def meant_key(character: str) -> str:
    """`L`, `ｌ` and `д` are all `l`. A character of no key that we know stays as it is."""
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    meant = _MEANT.get(character) or _MEANT.get(character.lower()) or narrow(character).lower()
    return meant if len(meant) == 1 and meant.isascii() else character
