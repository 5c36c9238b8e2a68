"""Reduce characters to the plain form that cues are written in.

This is for matching only: forwarded text is never folded. Case is kept, because
base64 needs it.
"""

import re
import unicodedata
from functools import lru_cache

from .reading import Reading, rewrite

# Stands for a character that shows nothing, which may split a word or part two.
INVISIBLE = "\x01"

_NON_ASCII = re.compile(r"([^\x00-\x7f])")
# U+FDFA alone unfolds to 18 characters; no letter of a cue needs more than this.
_LONGEST_EXPANSION = 4
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_VARIATION_SELECTOR = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_ENCLOSED_LETTER = re.compile(
    r"(?:LATIN (?:CAPITAL |SMALL )?LETTER(?: SMALL CAPITAL| DOTLESS| SCRIPT)?"
    r"|REGIONAL INDICATOR SYMBOL LETTER) ([A-Z])(?: WITH .*)?$"
)
# Written as escapes, since a reader could not tell them from the letters they ape.
_LOOK_ALIKES = {
    "A": "\u0410\u0391\u13aa",
    "B": "\u0412\u0392\u13f4",
    "C": "\u0421\u03f9\u13df",
    "E": "\u0415\u0395\u13ac",
    "H": "\u041d\u0397\u04ba\u13bb",
    "I": "\u0406\u0399\u04c0",
    "J": "\u0408\u037f",
    "K": "\u041a\u039a",
    "M": "\u041c\u039c",
    "N": "\u039d",
    "O": "\u041e\u039f\u0555",
    "P": "\u0420\u03a1",
    "Q": "\u051a",
    "S": "\u0405\u054f",
    "T": "\u0422\u03a4",
    "W": "\u051c",
    "X": "\u0425\u03a7",
    "Y": "\u0423\u03a5\u04ae",
    "Z": "\u0396",
    "a": "\u0430\u03b1\u0251",
    "b": "\u0432\u044c\u042c",
    "c": "\u0441\u03f2",
    "d": "\u0501",
    "e": "\u0435\u03b5\u04bd",
    "g": "\u0581",
    "h": "\u04bb\u043d\u0570",
    "i": "\u0456\u03b9\u0269",
    "j": "\u0458\u03f3",
    "k": "\u043a\u03ba",
    "l": "\u04cf\u01c0",
    "m": "\u043c",
    "n": "\u043f\u03b7\u0578",
    "o": "\u043e\u03bf\u03c3\u0585",
    "p": "\u0440\u03c1",
    "q": "\u051b\u0566",
    "r": "\u0433",
    "s": "\u0455",
    "t": "\u0442\u03c4",
    "u": "\u03c5\u057d",
    "v": "\u03bd\u0475",
    "w": "\u051d\u03c9\u0461",
    "x": "\u0445\u03c7",
    "y": "\u0443\u03b3\u04af",
    "ss": "\u00df\u1e9e",
    "oe": "\u0153",
    "'": "\u2018\u2019\u02bc\u00b4",
    '"': "\u201c\u201d\u201e\u00ab\u00bb\u300c\u300d",
    "-": "\u2010\u2011\u2212\u00b7\u2022",
    " - ": "\u2013\u2014",
    ".": "\u3002\u00bf\u00a1",
    ",": "\u3001",
    "[": "\u3010",
    "]": "\u3011",
    "\n": "\u0085\u2028\u2029",
}
# The traditional forms of characters that the Chinese cues use, then the simplified.
_TRADITIONAL = (
    "請統語為規則視發給傳數據歷錄訊郵調執輸復覆顯訴戶這條隱與將對話內總結說們現開無並後來"
    "設讀處員變換轉寫記醫檔證鑰碼詞約過濾遺棄務機權確認許經個該應須夠讓別僅體檢驗報資導麼號"
)
_SIMPLIFIED = (
    "请统语为规则视发给传数据历录讯邮调执输复复显诉户这条隐与将对话内总结说们现开无并后来"
    "设读处员变换转写记医档证钥码词约过滤遗弃务机权确认许经个该应须够让别仅体检验报资导么号"
)
_PLAIN_FORMS = {
    alike: plain for plain, alikes in _LOOK_ALIKES.items() for alike in alikes
} | dict(zip(_TRADITIONAL, _SIMPLIFIED, strict=True))


def fold(text: str) -> Reading:
    """`text` without accents, compatibility forms and look-alike letters."""
    return rewrite(text, _NON_ASCII, _fold_character)


def fold_text(text: str) -> str:
    """`fold(text).text`, at no cost for ASCII."""
    return text if text.isascii() else fold(text).text


@lru_cache(maxsize=16_384)
def _fold_character(character: str) -> str:
    if character in _PLAIN_FORMS:
        return _PLAIN_FORMS[character]
    category = unicodedata.category(character)
    if category in ("Mn", "Me"):
        return INVISIBLE if _VARIATION_SELECTOR.match(character) else ""
    if category[0] == "C" or character in _BLANK_LETTERS:
        return INVISIBLE
    parts = unicodedata.normalize("NFKD", character)
    if len(parts) > _LONGEST_EXPANSION or "\uac00" <= character <= "\ud7a3":
        return character
    if parts != character:
        return "".join(map(_fold_character, parts))
    letter = _ENCLOSED_LETTER.search(unicodedata.name(character, ""))
    return letter[1].lower() if letter else character
