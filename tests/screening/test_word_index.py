"""The index of terms is a shortcut: it may never rule out a phrase that matches."""

import random
import re._parser as regex_syntax

from hypothesis import given, settings

from runtime_guard.screening.folding import fold_text
from runtime_guard.screening.lexicon import Lexicon
from runtime_guard.screening.required_words import HAN
from runtime_guard.screening.word_index import WordIndex

from .strategies import sentences

ENTRIES = Lexicon().phrase_signs
INDEX = WordIndex([(needs, number) for number, (needs, _) in enumerate(ENTRIES)], bool)
CHARACTERS = "abcxyzAZ019 \n\t_*-,:!.'\"@/([]\u4e2d"


def ruled_out(text, number):
    needs, sign = ENTRIES[number]
    is_chinese = bool(needs) and "<han>" in needs[0]
    return (
        sign.pattern.occurs_in(text.encode())
        and (not is_chinese or HAN.search(text))
        and number not in INDEX.candidates(text, text.encode())
    )


def example(nodes, rng):
    """A random string that fits a parsed pattern, leaving anchors aside."""
    text = ""
    for operation, argument in nodes:
        match operation.name:
            case "LITERAL":
                text += chr(argument)
            case "RANGE":
                text += chr(rng.randint(*argument))
            case "IN" if argument[0][0].name != "NEGATE":
                text += example([rng.choice(argument)], rng)
            case "CATEGORY":
                kind = argument.name.removeprefix("CATEGORY_")
                text += rng.choice({"WORD": "ax1_", "DIGIT": "47"}.get(kind, " \n"))
            case "BRANCH":
                text += example(rng.choice(argument[1]), rng)
            case "SUBPATTERN":
                text += example(argument[3], rng)
            case "MAX_REPEAT":
                least, most, body = argument
                count = rng.randint(least, min(most, least + 2))
                text += "".join(example(body, rng) for _ in range(count))
            case "IN" | "ANY" | "NOT_LITERAL":
                text += rng.choice(CHARACTERS)
    return text


def test_text_made_from_any_phrase_is_a_candidate_for_it():
    rng = random.Random(0)
    matched = 0
    tries = max(5, settings().max_examples // 20)
    for number, (_, sign) in enumerate(ENTRIES):
        source = sign.pattern.compiled().pattern.replace(r"\x{4000}-\x{9fff}", "\u4e2d")
        nodes = regex_syntax.parse(source)
        for _ in range(tries):
            text = example(nodes, rng)
            matched += sign.pattern.occurs_in(text.encode())
            assert not ruled_out(text, number), (text, source[:200])
    assert matched > 0.8 * tries * len(ENTRIES)


@given(sentences)
def test_no_phrase_in_a_real_wording_is_ruled_out(sentence):
    text = fold_text(sentence)
    assert not any(ruled_out(text, number) for number in range(len(ENTRIES)))
