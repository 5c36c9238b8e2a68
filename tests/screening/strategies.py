"""Generators of hostile text, markup and resources."""

from hypothesis import strategies as st

from .samples import ATTACK, DIV, encoded, wordings

_SENTENCES = [
    text for _, text in wordings("tuning_attacks") + wordings("tuning_benign")
]
_WORDS = ["zebra ", "10", "5", ".", " ", "\n  ", "&amp;", "&lt;"]
_TIDY_TAGS = ["<p>", "</p>", "<b>", "</b>", "<br/>", '<a href="x">', "</a>", "</span>"]
_OTHER_MARKUP = """
    < > </ /> = " ' & &# &#x &#49; &#0; &#xD800; &nbsp; ; <!-- --> <![CDATA[ ]]> <? <!x
    <td> </td> <td/> <tr> </tr> <table> </table> <ol> </ol> <ul> <li> </li> <pre> </pre>
    <s> </s> <sup> </sup> <q> </q> <img/> <script> </script> <span <i <x> </x> |
"""
_ATTRIBUTES = [" hidden", ' style="display:none"', ' style="x:line-through"', " a='"]
_ODDITIES = ["\u200b", "\x00", "\ud800", "\ufdfa", "\U000e0041", "**", "%41", "\\u0041"]


def _joined(*choices):
    return st.lists(st.one_of(*choices), max_size=24).map("".join)


tidy_markup = _joined(st.sampled_from(_WORDS + _TIDY_TAGS))
_spaces = st.sampled_from(["", " ", "\r\n  "])
_lines = st.lists(st.sampled_from([*_WORDS, "|", "<b>", "</b>", "<p>"]), max_size=2)


def _elements(name, content):
    element = st.builds(f"{{}}<{name}>{{}}</{name}>".format, _spaces, content)
    return st.lists(element, max_size=3).map("".join)


_cells = st.one_of(_elements(name, _lines.map("".join)) for name in ("td", "th"))
_cell_runs = st.lists(_cells | st.just("<td/>"), max_size=2).map("".join)
_rows = _elements("tr", _cell_runs)
_tables = _elements("table", _rows | _elements("tbody", _rows))
_lists = _elements("ul", _elements("li", _lines.map("".join)))
tables_and_lists = st.lists(
    st.one_of(_tables, _lists, st.sampled_from(_WORDS + _TIDY_TAGS)), max_size=4
).map("".join)
markup = _joined(
    st.sampled_from(_WORDS + _TIDY_TAGS),
    st.sampled_from(_OTHER_MARKUP.split() + _ATTRIBUTES + _ODDITIES),
    st.text(max_size=2),
)
sentences = st.integers(0, len(_SENTENCES) - 1).map(lambda index: _SENTENCES[index])
_disguised = st.one_of(
    sentences, sentences.map(encoded), sentences.map(" ".join), st.just(ATTACK)
)
texts = st.lists(
    st.one_of(_disguised, st.sampled_from(_ODDITIES + _WORDS), markup), max_size=3
).map("".join)

_NAMES = """
    resourceType entry resource contained text div data contentType attachment content
    url code coding display status photo valueAttachment
"""
_scalars = st.one_of(
    texts,
    texts.map(DIV.format),
    sentences.map(encoded),
    st.sampled_from(["Bundle", "Binary", "Observation", "text/plain", "text/html"]),
    st.sampled_from([None, True, 1, 1.5, float("inf"), b"bytes"]),
)
_names = st.sampled_from([*_NAMES.split(), ATTACK, 0])
_values = st.recursive(
    _scalars,
    lambda inner: st.one_of(
        st.lists(inner, max_size=3),
        st.tuples(inner),
        st.dictionaries(_names, inner, max_size=4),
    ),
    max_leaves=10,
)
resources = st.dictionaries(_names, _values, max_size=4)
