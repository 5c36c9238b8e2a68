"""Tell from the terms in a text which phrases could match it.

Nearly all text is cleared here, without compiling or running a phrase's pattern.
"""

import re
import string
from collections import defaultdict
from collections.abc import Callable
from typing import Generic, TypeVar

from .patterns import PatternSet
from .required_words import ANY_HAN, HAN, MARKS, PAUSE, Requirement, rarity

T = TypeVar("T")

_ROWS = 4
# Terms are looked for in text that is reduced to lower-case letters, zeros and a few
# kinds of gap. The gaps get neighbouring codes, so that RE2 tests them as one range.
_GAPS = {gap: chr(code) for code, gap in enumerate((" ", ":", "-", *MARKS), ord(" "))}
_KEPT = {letter: letter.lower() for letter in string.ascii_letters} | _GAPS
_KEPT |= dict.fromkeys(",!]", _GAPS[":"]) | dict.fromkeys(string.digits, "0")
_REDUCED = bytes(ord(_KEPT.get(chr(byte), " ")) for byte in range(256))
_GAP = f"[{''.join(_GAPS.values())}]"
# A hyphen is a pause only between spaces.
_PAUSE = f"(?: ?[{_GAPS[':']}]| [{_GAPS['-']}] )"
_HAN_PAIR = re.compile(f"(?=({HAN.pattern}{{2}}))")


class WordIndex(Generic[T]):
    """Checks all the requirements at once, as bits in one integer.

    Each entry has four neighbouring bits, one for each of its rarest sets of terms.
    """

    def __init__(self, entries: list[tuple[Requirement, T]]) -> None:
        self._values = [value for _, value in entries]
        self._all = self.selection(lambda _: True)
        bits_of_set: dict[frozenset[str], int] = defaultdict(int)
        for index, (requirement, _) in enumerate(entries):
            sets = sorted(requirement, key=rarity, reverse=True)
            for row in range(_ROWS):
                bits_of_set[sets[row % len(sets)]] |= 1 << (index * _ROWS + row)
        bits_of_term: dict[str, int] = defaultdict(int)
        for terms, bits in bits_of_set.items():
            for term in terms:
                bits_of_term[term] |= bits
        self._any_han = bits_of_term.pop(ANY_HAN, 0)
        self._han = {t: bits for t, bits in bits_of_term.items() if HAN.match(t)}
        # Terms that start alike and count alike are one pattern, which RE2 then
        # follows as one.
        endings: dict[tuple[str, int], list[str]] = defaultdict(list)
        for term, bits in bits_of_term.items():
            if term not in self._han:
                start, ending = _pattern(term)
                endings[start, bits].append(ending)
        self._latin = [bits for _, bits in endings]
        self._terms = PatternSet(
            f"{start}(?:{'|'.join(sorted(each))})"
            for (start, _), each in endings.items()
        )

    def selection(self, test: Callable[[T], bool]) -> int:
        """The entries whose value passes a test, as `candidates` takes them."""
        return sum(test(each) << n * _ROWS for n, each in enumerate(self._values))

    def candidates(self, text: str, utf8: bytes, only_beside: int = 0) -> list[T]:
        """The values of the entries whose requirement the folded text meets.

        Given a selection, there are none unless one of them is in it.
        """
        met, latin = 0, self._latin
        for index in self._terms.matching(b" %b " % utf8.translate(_REDUCED)):
            met |= latin[index]
        if not text.isascii() and (characters := HAN.findall(text)):
            for term in {*characters, *_HAN_PAIR.findall(text)}:
                met |= self._han.get(term, 0) | self._any_han
        wanted = met & (only_beside or self._all)
        if not wanted:
            return []
        met &= met >> 2
        met &= met >> 1
        if not met & wanted:
            return []
        met &= self._all
        found = []
        while met:
            bit = met.bit_length() - 1
            found.append(self._values[bit // _ROWS])
            met ^= 1 << bit
        return found


def _pattern(term: str) -> tuple[str, str]:
    """A pattern for a term, cut after its first word."""
    if term in MARKS:
        return f"[{_GAPS[term]}]", ""
    first, _, rest = term.replace(PAUSE, "").partition(" ")
    end = _PAUSE if PAUSE in term else _GAP
    if not rest:
        return _GAP + first, end
    return f"{_GAP}{first}{_GAP}+", rest.replace(" ", f"{_GAP}+") + end
