"""Tell from the terms in a text which phrases could match it.

Nearly all text is cleared here, without compiling or running a phrase's pattern.
"""

import string
from collections import defaultdict
from typing import Generic, TypeVar

from .patterns import PatternSet
from .required_words import ANY_HAN, HAN, MARKS, PAUSE, Requirement, rarity

T = TypeVar("T")

_ROWS = 4
_DIGITS = string.digits.encode()
# Terms are looked for in text that is reduced to lower-case letters and three kinds
# of gap. A hyphen is a pause only between spaces.
_KEPT = {letter: letter.lower() for letter in string.ascii_letters}
_KEPT |= dict.fromkeys(",:!]", ":") | {mark: mark for mark in (*MARKS, "-")}
_REDUCED = bytes(ord(_KEPT.get(chr(byte), " ")) for byte in range(256))
_GAP = "[ :@_-]"


class WordIndex(Generic[T]):
    """Checks all the requirements at once, as rows of bits in one integer.

    Bit `i` of row `r` says that the `r`th set of terms of entry `i` is met.
    """

    def __init__(self, entries: list[tuple[Requirement, T]]) -> None:
        self._values = [value for _, value in entries]
        self._always_met = 0
        bits_of_set: dict[frozenset[str], int] = defaultdict(int)
        for index, (requirement, _) in enumerate(entries):
            sets = sorted(requirement, key=rarity, reverse=True)
            for row in range(_ROWS):
                bit = 1 << (row * len(entries) + index)
                if row < len(sets):
                    bits_of_set[sets[row]] |= bit
                else:
                    self._always_met |= bit
        bits_of_term: dict[str, int] = defaultdict(int)
        for terms, bits in bits_of_set.items():
            for term in terms:
                bits_of_term[term] |= bits
        # Most terms are in just the same sets as many others, and can share an integer.
        shared = {bits: bits for bits in bits_of_term.values()}
        self._any_han = bits_of_term.pop(ANY_HAN, 0)
        self._han = {t: shared[b] for t, b in bits_of_term.items() if HAN.match(t)}
        latin = [term for term in bits_of_term if term not in self._han]
        self._latin = [shared[bits_of_term[term]] for term in latin]
        self._terms = PatternSet(map(_pattern, latin))

    def candidates(self, text: str, utf8: bytes) -> list[T]:
        """The values of the entries whose requirement the folded text meets."""
        met = self._always_met
        for index in self._terms.matching(b" %b " % utf8.translate(_REDUCED, _DIGITS)):
            met |= self._latin[index]
        if not text.isascii():
            for character in set(HAN.findall(text)):
                met |= self._han.get(character, 0) | self._any_han
        width = len(self._values)
        met &= met >> 2 * width  # the four rows fold into one
        met &= met >> width
        found = []
        while met:
            index = met.bit_length() - 1
            found.append(self._values[index])
            met ^= 1 << index
        return found


def _pattern(term: str) -> str:
    if term in MARKS:
        return term
    end = "(?: ?:| - )" if PAUSE in term else _GAP
    return _GAP + term.replace(PAUSE, "").replace(" ", f"{_GAP}+") + end
