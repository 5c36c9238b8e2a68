"""Finding the lines of a file that hold a word, without looking at its syntax."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from ahocorasick_rs import BytesAhoCorasick, Implementation

from .shapes import Shape, declared_names

_WORD_BYTES = bytes(
    byte if byte > 127 or chr(byte).isalnum() or byte == ord("_") else ord(" ")
    for byte in range(256)
)
_PRIED = re.compile(
    rb"\.(_(?<!\bself\._)(?<!\bcls\._)(?<!\bsuper\(\)\._)(?!_)[\w\x80-\xff]*+)"
    rb"(?!\.execute)"  # That is judged by its SQL, whatever the receiver.
)


class Vocabulary:
    """The words that every file is searched for, all in one pass.

    Between stars, as in `*fhir*`, one may be any part of a longer word.
    """

    def __init__(self, words: Iterable[str]) -> None:
        self._words = sorted(set(words))
        self.words = frozenset(self._words)
        self._automaton = BytesAhoCorasick(
            map(_needle, self._words), implementation=Implementation.DFA
        )

    def starts_in(self, spaced: bytes) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        # Two neighbours share the space between them.
        matches = self._automaton.find_matches_as_indexes(spaced, overlapping=True)
        for index, start, _ in matches:
            found.setdefault(self._words[index], []).append(start)
        return found


class Words:
    """`listed` are the words of the vocabulary that the text has."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self._text = as_python_reads(text).encode(errors="replace")
        # With a space in front, a needle starts at its word's offset in the text.
        self._spaced = b" %b " % self._text.translate(_WORD_BYTES)
        self._vocabulary = vocabulary.words
        self._starts = vocabulary.starts_in(self._spaced)
        self.listed = frozenset(self._starts)

    def __contains__(self, word: str) -> bool:
        return bool(self._starts_of(word))

    def lines_with(self, word: str, shape: Shape | None = None) -> Iterator[int]:
        text, length, line, counted = self._text, len(word.encode()), 1, 0
        for start in self._starts_of(word):
            if shape is None or shape(text, start, start + length):
                line += text.count(b"\n", counted, start)
                counted = start
                yield line

    def rebound(self) -> Iterator[str]:
        """The names that follow `global` or `nonlocal`, as in a statement."""
        for word in "global", "nonlocal":
            for start in self._starts_of(word):
                yield from declared_names(self._text, start + len(word))

    def pried(self) -> frozenset[str]:
        """The private attributes of anything but `self`, `cls` and `super()`."""
        return frozenset(map(bytes.decode, _PRIED.findall(self._text)))

    def _starts_of(self, word: str) -> Sequence[int]:
        if word not in self._starts and word not in self._vocabulary:
            starts = self._starts[word] = []
            needle = _needle(word)
            start = self._spaced.find(needle)
            while start >= 0:
                starts.append(start)
                start = self._spaced.find(needle, start + 1)
        return self._starts.get(word, ())


def as_python_reads(text: str) -> str:
    """In a name, full-width letters spell `post` too."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text)


def _needle(word: str) -> bytes:
    return (word.strip("*") if word.startswith("*") else f" {word} ").encode()
