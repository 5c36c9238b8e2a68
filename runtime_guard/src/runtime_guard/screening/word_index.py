"""Tell from a text's words alone which phrases could match it.

Nearly all text is cleared here, without compiling or running a pattern.
"""

import string
from collections import defaultdict
from functools import reduce
from operator import or_
from typing import Generic, TypeVar

from .required_words import ANY_HAN, HAN, MARKS, PAUSE, Requirement

T = TypeVar("T")

_SETS_CHECKED = 8
_DIGITS = string.digits.encode()
_PAUSE = PAUSE.encode()
_KEPT = {letter: letter.lower() for letter in string.ascii_letters}
_KEPT |= dict.fromkeys(",:!]", PAUSE)
_LETTERS_AND_PAUSES = bytes(ord(_KEPT.get(chr(byte), " ")) for byte in range(256))


class WordIndex(Generic[T]):
    """Checks all the requirements at once, as rows of bits in one integer.

    Bit `i` of row `r` says that the `r`th word set of entry `i` is met.
    """

    def __init__(self, entries: list[tuple[Requirement, T]]) -> None:
        self._values = [value for _, value in entries]
        self._always_met = 0
        bits_of_set: dict[frozenset[str], int] = defaultdict(int)
        for index, (requirement, _) in enumerate(entries):
            for row in range(_SETS_CHECKED):
                bit = 1 << (row * len(entries) + index)
                if row < len(requirement):
                    bits_of_set[requirement[row]] |= bit
                else:
                    self._always_met |= bit
        bits_of_word: dict[str, int] = defaultdict(int)
        for words, bits in bits_of_set.items():
            for word in words:
                bits_of_word[word] |= bits
        for word, bits in list(bits_of_word.items()):
            bits_of_word[word + PAUSE] |= bits
        self._bits = {word.encode(): bits for word, bits in bits_of_word.items()}
        self._vocabulary = frozenset(self._bits)

    def candidates(self, text: str, utf8: bytes) -> set[T]:
        """The values of the entries whose requirement the folded text meets."""
        letters = utf8.replace(b" - ", b":").translate(_LETTERS_AND_PAUSES, _DIGITS)
        letters = letters.replace(b" " + _PAUSE, _PAUSE)
        words = letters.replace(_PAUSE, _PAUSE + b" ").split()
        if not text.isascii() and (characters := set(HAN.findall(text))):
            words += map(str.encode, [ANY_HAN, *characters])
        words += [mark.encode() for mark in MARKS if mark in text]
        known = self._vocabulary.intersection(words)
        met = reduce(or_, map(self._bits.__getitem__, known), self._always_met)
        width = len(self._values)
        for rows in 4, 2, 1:  # fold the eight rows into one
            met &= met >> rows * width
        found = set()
        while met:
            index = met.bit_length() - 1
            found.add(self._values[index])
            met ^= 1 << index
        return found
