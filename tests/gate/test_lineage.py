"""The order of a class's bases, held against Python's own."""

from hypothesis import given
from hypothesis import strategies as st

from flake8_openmed_effects.facts.lineage import lineage

NAMES = "abcdefgh"
HIERARCHIES = st.fixed_dictionaries(
    {name: st.lists(st.sampled_from(NAMES), max_size=4, unique=True) for name in NAMES}
)


@given(HIERARCHIES)
def test_it_is_pythons_order(wanted):
    classes, bases = {}, {}
    for name in NAMES:
        bases[name] = [base for base in wanted[name] if base in classes]
        try:
            classes[name] = type(name, tuple(classes[b] for b in bases[name]), {})
        except TypeError:
            continue
        order = [each.__name__ for each in classes[name].__mro__[:-1]]
        assert lineage(name, bases.get) == order


@given(HIERARCHIES)
def test_bases_that_python_would_refuse_are_each_listed_once(bases):
    reached = ["a"]
    for name in reached:
        reached += [base for base in bases[name] if base not in reached]
    found = lineage("a", bases.get)
    assert found[0] == "a"
    assert sorted(found) == sorted(reached)
