"""Tell from the terms in a text which phrases could match it.

Nearly all text is cleared here, without compiling or running a phrase's pattern.
"""

import re
import string
from collections import defaultdict
from collections.abc import Callable
from functools import reduce
from operator import or_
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

    def __init__(
        self, entries: list[tuple[Requirement, T]], leads: Callable[[T], bool]
    ) -> None:
        self._values = [value for _, value in entries]
        firsts = [(1 << n * _ROWS, value) for n, value in enumerate(self._values)]
        self._all = sum(bit for bit, _ in firsts)
        self._leaders = sum(bit for bit, value in firsts if leads(value))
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
        self._leading_terms = {
            index for index, bits in enumerate(self._latin) if bits & self._leaders
        }
        self._terms = PatternSet(
            f"{start}(?:{'|'.join(sorted(each))})"
            for (start, _), each in endings.items()
        )

    def candidates(self, text: str, utf8: bytes, needs_leader: bool = False) -> list[T]:
        """The values of the entries whose requirement the folded text meets.

        With `needs_leader`, there are none unless one of them leads.
        """
        matched = self._terms.matching(b" %b " % utf8.translate(_REDUCED))
        is_latin = text.isascii()
        if needs_leader and is_latin and self._leading_terms.isdisjoint(matched):
            return []
        met = reduce(or_, map(self._latin.__getitem__, matched), 0)
        if not is_latin and (characters := HAN.findall(text)):
            for term in {*characters, *_HAN_PAIR.findall(text)}:
                met |= self._han.get(term, 0) | self._any_han
        met &= met >> 2
        met &= met >> 1
        if needs_leader and not met & self._leaders:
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
